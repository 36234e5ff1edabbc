/* What the commands of both versions of OSPF share. */
#pragma once

#include "mgmtd/op/routing.h"

/* Junos's word for a state of FRR's. */
const char *ospf_state(const char *state);

/* What the daemon of a version, 2 or 3, says of `subject` in the requested instance. */
json_t *ask_ospf(const struct call *call, int version, const char *subject, GError **error);
