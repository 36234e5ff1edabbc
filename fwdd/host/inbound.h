/* Packets for the router itself, on their way to Linux.
 *
 * Unicast gets here by a session, or by the decision that would open one. What is
 * meant for the link needs only the `host-inbound-traffic` of its own unit, and
 * ARP and neighbour discovery need nothing. Everything is metered. */
#pragma once

#include "fwdd/packet/address.h"
#include "fwdd/packet/icmp.h"
#include "fwdd/worker.h"

#define DHCP_SERVER_PORT 67
#define DHCP_CLIENT_PORT 68

/* The ARP message is the `size` bytes at packet->ip. */
void admit_arp(struct worker *worker, struct packet *packet, unsigned size);

/* Takes the `size` bytes at packet->ip if they are IS-IS's. `type` is the frame's, in host order.
 */
bool admit_isis(struct worker *worker, struct packet *packet, unsigned type, unsigned size);

bool is_neighbour_discovery(const struct packet *packet);
bool is_lease_offer(const struct snapshot *snapshot, const struct packet *packet);

/* Whether the packet is addressed to the link, and not to a host that has a route. */
static inline bool is_for_link(const struct worker *worker, const struct packet *packet)
{
	return packet->flags & PACKET_GROUP ||
	       address_is_group(packet->key.family, packet_address(packet, DESTINATION)) ||
	       (packet->flags & PACKET_ICMP && is_neighbour_discovery(packet)) ||
	       (packet->key.ports[DESTINATION] == RTE_BE16(DHCP_CLIENT_PORT) &&
	        is_lease_offer(worker->snapshot, packet));
}

void admit_from_link(struct worker *worker, struct packet *packet);

/* How a packet stands to the router's sessions, which says where its service's port is. */
enum host_standing {
	HOST_UNTRACKED,
	HOST_REQUEST,
	HOST_REPLY,
};

/* Drops the packet and returns false if lo0's filter refuses it, or its class is over its rate. */
bool host_meter_admits(struct worker *worker, const struct packet *packet,
                       enum host_standing standing);

/* By the TAP of the unit that it came in on, or else by the instance's tunnel. */
void deliver_to_host(struct worker *worker, struct packet *packet, enum instance_id instance);
