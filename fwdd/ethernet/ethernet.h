/* Layer 2, between the devices and the router: bundles, the switch, RSTP, LLDP and VRRP.
 *
 * A burst comes here only from a port that uses one of them, or on its way out of
 * a virtual port. The workers share one state. Frames read it without a lock;
 * learning, the link protocols and their timers change it under one. */
#pragma once

#include "fwdd/port/port.h"

struct snapshot;
struct unit;
struct worker;

struct ethernet *ethernet_new(void);
void ethernet_free(struct ethernet *ethernet);

/* Keeps the frames that are for the router, and returns how many. `slot` becomes
 * the port on which the router is to receive them. */
unsigned ethernet_receive(struct worker *worker, unsigned *slot, struct rte_mbuf **frames,
                          unsigned count);

/* Takes what was queued for a virtual port. */
void ethernet_transmit(struct worker *worker, unsigned slot, struct rte_mbuf **frames,
                       unsigned count);

struct link_states {
	struct port_link of[PORT_SLOTS];
	port_set forwarding; /* the switch ports that are up and not blocked */
};

/* Runs the timers. It is due on any one worker twice a second, and after each commit
 * and link change. Given the links of the devices, it fills in the rest. */
void ethernet_tick(struct worker *worker, struct link_states *links);

/* A unit of irb is up while any port of its VLAN forwards. */
bool unit_has_link(const struct snapshot *snapshot, const struct link_states *states,
                   const struct unit *unit);
