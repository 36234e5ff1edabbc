/* The control thread's part in layer 2: it drives the timers, and learns what is up. */
#pragma once

#include "fwdd/control/forwarder.h"
#include "fwdd/ethernet/ethernet.h"

struct unit;

/* Reads every device's link, and from those finds the virtual ports'. */
void read_link_states(struct forwarder *forwarder, struct link_states *states);

/* A unit of irb is up while any port of its VLAN forwards. */
bool unit_has_link(const struct snapshot *snapshot, const struct link_states *states,
                   const struct unit *unit);
