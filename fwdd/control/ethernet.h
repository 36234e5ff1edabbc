/* The control thread's part in layer 2: it drives the timers, and learns what is up. */
#pragma once

#include "fwdd/control/forwarder.h"
#include "fwdd/ethernet/ethernet.h"

/* Reads every device's link, and from those finds the virtual ports'. */
void read_link_states(struct forwarder *forwarder, struct link_states *states);
