/* The numbers by which ports are known.
 *
 * Devices take the first slots. The rest are virtual ports, which have units and
 * an outbox like any other, and hand their frames to devices in the end. */
#pragma once

#include "common/forwarder_limits.h"

#include <stdint.h>

/* The router's own port on the switch. It is a trunk, and its units are those of irb. */
#define SWITCH_SLOT MAX_PORTS
/* Its units are the tunnels. */
#define TUNNEL_SLOT (MAX_PORTS + 1)
#define FIRST_BUNDLE_SLOT (MAX_PORTS + 2)
#define PORT_SLOTS 64
/* Few enough that a commit never has to give one bundle the slot that another just had. */
#define MAX_BUNDLES 15

/* A bit for each slot. */
typedef uint64_t port_set;

#define VIRTUAL_PORTS (~(port_set)0 << MAX_PORTS)

static inline port_set port_bit(unsigned slot)
{
	return (port_set)1 << slot;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define slot_foreach(slot, set)                                                                    \
	for (port_set slot##_left = (set), slot;                                                   \
	     slot##_left && (slot = __builtin_ctzll(slot##_left), 1);                              \
	     slot##_left &= slot##_left - 1)
// NOLINTEND(bugprone-macro-parentheses)
