/* show log and clear log: the files that savin-logd writes. */
#pragma once

#include "mgmtd/op/call.h"

bool show_log(struct call *call, GError **error);
bool clear_log(struct call *call, GError **error);

/* The whole lines after a position, and the position after them. */
bool follow_log(struct call *call, GError **error);
