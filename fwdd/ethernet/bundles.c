#include "fwdd/ethernet/bundles.h"

#include "fwdd/ethernet/state.h"
#include "fwdd/forward/transmit.h"
#include "fwdd/packet/frame.h"
#include "fwdd/packet/parse.h"

static port_set working_members(const struct worker *worker, unsigned slot)
{
	const struct ethernet_port *port = options_of(worker)->by_slot[slot];
	port_set members = port ? port->members & ethernet_of(worker)->distributing : 0;

	return port && rte_popcount64(members) >= port->bundle.minimum_links ? members : 0;
}

/* Of the IP flow, under any labels; or else of the stations. */
static uint64_t frame_hash(const struct worker *worker, struct rte_mbuf *frame)
{
	struct packet packet = {.mbuf = frame, .ip = frame_payload(frame)};
	unsigned size = frame_payload_size(frame);
	int family = frame_family(frame);

	for (bool labelled = frame_payload_type(frame) == RTE_ETHER_TYPE_MPLS;
	     labelled && size > LABEL_SIZE;) {
		labelled = !(ntohl(load32(packet.ip)) & LABEL_BOTTOM);
		packet.ip += LABEL_SIZE;
		size -= LABEL_SIZE;
		family = family_by_version(packet.ip, size);
	}
	if (family != AF_UNSPEC && parse_ip(&packet, family, size) == DROP_NONE)
		return flow_hash(&worker->secret, &packet.key);
	return load64(frame_bytes(frame)) ^ load32(frame_bytes(frame) + sizeof(uint64_t));
}

void bundle_transmit(struct worker *worker, unsigned slot, struct rte_mbuf **frames, unsigned count)
{
	unsigned members[MAX_PORTS], member_count = 0;

	slot_foreach(member, working_members(worker, slot))
		members[member_count++] = member;
	for (unsigned i = 0; i < count; i++) {
		if (!member_count) {
			drop_frame(worker, frames[i], NO_UNIT, DROP_PORT_BLOCKED);
			continue;
		}
		/* Mixed again, since the same hash has chosen among equal routes. */
		uint32_t hash = hash_finish(frame_hash(worker, frames[i]));
		queue_frame(worker, frames[i], members[hash % member_count]);
	}
}

struct port_link bundle_link(const struct worker *worker, unsigned slot)
{
	struct port_link link = {0};

	slot_foreach(member, working_members(worker, slot)) {
		link.up = true;
		link.speed += ethernet_of(worker)->speeds[member];
	}
	return link;
}
