/* From a request to its handler. */
#pragma once

#include "mgmtd/op/call.h"

/* Checks the caller's class and the arguments, runs the handler, and leaves
 * <rpc-reply> ready to close. It sets the call's config and network. */
void dispatch(struct call *call);

/* For a handler whose answer depends on more than its own permission. */
bool caller_may(const struct call *call, enum permission permission, GError **error);
