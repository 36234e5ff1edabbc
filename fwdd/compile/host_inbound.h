/* `host-inbound-traffic`. */
#pragma once

#include "fwdd/compile/compiler.h"

/* Puts every service and protocol in the plan. */
void compile_host_services(struct compiler *compiler);

/* `node` may be NULL, which lets nothing in. */
const struct host_inbound *compile_host_inbound(struct compiler *compiler, const struct node *node);
