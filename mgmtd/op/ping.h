#pragma once

#include "mgmtd/op/call.h"

/* Answers <ping> with a <probe-result> for each reply as it arrives, then a summary. */
bool ping(struct call *call, GError **error);
