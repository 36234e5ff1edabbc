/* VRRP version 2 (RFC 3768): routers that share a gateway address.
 *
 * The master alone answers ARP for the address and takes frames for the group's MAC
 * address, which it then routes as its own. Linux sees none of this. */
#pragma once

#include "fwdd/ethernet/ethernet.h"
#include "fwdd/snapshot/ids.h"

struct unit;

struct vrrp_state {
	_Atomic uint32_t key; /* of the unit and the group's number; 0 if unused */
	_Atomic bool master;
	bool up;
	uint8_t priority; /* less the costs of the tracked units that are down */
	uint32_t master_address;
	uint64_t due; /* when a master speaks next, or a backup takes over */
};

static inline uint32_t vrrp_key(enum unit_id unit, uint8_t group)
{
	return (uint32_t)unit << 8 | group;
}

/* Whether the address is that of a group of which this unit is master. */
bool vrrp_takes(const struct worker *worker, const struct unit *unit,
                const struct rte_ether_addr *mac);

/* Keeps the frames that are not VRRP's own, and returns how many. */
unsigned vrrp_receive(struct worker *worker, unsigned slot, struct rte_mbuf **frames,
                      unsigned count);
void vrrp_tick(struct worker *worker, const struct link_states *links);
