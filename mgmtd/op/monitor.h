/* `monitor traffic`. Its expression is compiled here, without privileges, and fwdd runs it. */
#pragma once

#include "mgmtd/op/call.h"

bool monitor_traffic(struct call *call, GError **error);
