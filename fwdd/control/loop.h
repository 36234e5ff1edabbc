/* A worker's thread. It polls while there are packets, and otherwise sleeps. */
#pragma once

#include "fwdd/control/request.h"

#include <stdint.h>

struct loop;

struct loop *loop_start(struct forwarder *forwarder, unsigned index);

/* See forwarder_visit. The turn in which `visit` runs begins after this call does. */
void loop_visit(struct loop *loop, worker_visit_fn *visit, void *context);

/* Time stamp counter cycles spent in turns that had packets. */
uint64_t loop_busy_cycles(const struct loop *loop);
