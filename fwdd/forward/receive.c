#include "fwdd/forward/receive.h"

#include "fwdd/flow/follow.h"
#include "fwdd/flow/quoted.h"
#include "fwdd/forward/labels.h"
#include "fwdd/forward/plain.h"
#include "fwdd/forward/reassembly.h"
#include "fwdd/forward/usual.h"
#include "fwdd/host/inbound.h"
#include "fwdd/packet/parse.h"
#include "fwdd/screen/screen.h"

/* How many frames ahead of the parser their bytes are fetched. */
#define PREFETCH_AHEAD 8

/* A frame's link header, once read. */
struct link {
	const struct unit *unit;
	uint16_t type; /* in network order */
	unsigned size; /* of what follows */
};

static inline bool is_same_mac(const void *a, const void *b)
{
	return memcmp(a, b, RTE_ETHER_ADDR_LEN) == 0;
}

static inline enum drop_reason read_link(const struct snapshot *snapshot, const struct port *port,
                                         struct packet *packet, struct link *link)
{
	struct rte_ether_hdr *ether = rte_pktmbuf_mtod(packet->mbuf, struct rte_ether_hdr *);
	const struct rte_vlan_hdr *tag = (const struct rte_vlan_hdr *)(ether + 1);
	unsigned header_size = sizeof(*ether), vlan_id = 0;

	link->unit = NULL;
	if (unlikely(packet->mbuf->data_len < sizeof(*ether) + sizeof(*tag) ||
	             rte_is_multicast_ether_addr(&ether->src_addr)))
		return DROP_BAD_FRAME;
	link->type = ether->ether_type;
	if (link->type == RTE_BE16(RTE_ETHER_TYPE_VLAN)) {
		link->type = tag->eth_proto;
		vlan_id = ntohs(tag->vlan_tci) & VLAN_ID_MASK;
		header_size += sizeof(*tag);
	}
	link->size = packet->mbuf->data_len - header_size;
	link->unit = snapshot_unit_on(snapshot, port->index, vlan_id);
	if (unlikely(!link->unit))
		return DROP_NO_UNIT;

	packet->ip = (uint8_t *)ether + header_size;
	packet->ingress = link->unit->id;
	packet->tap = NO_UNIT;
	packet->flags = 0;
	if (likely(is_same_mac(&ether->dst_addr, &port->mac)))
		return DROP_NONE;
	packet->flags = PACKET_GROUP;
	return rte_is_multicast_ether_addr(&ether->dst_addr) ? DROP_NONE : DROP_OTHER_MAC;
}

/* Returns true if the frame has become a parsed IP packet. */
static inline bool read_network(struct worker *worker, struct packet *packet,
                                const struct link *link)
{
	const struct unit *unit = link->unit;
	enum drop_reason reason = DROP_FAMILY_OFF;

	if (link->type == RTE_BE16(RTE_ETHER_TYPE_IPV4) && unit->inet) {
		reason = parse_ip(packet, AF_INET, link->size);
	} else if (link->type == RTE_BE16(RTE_ETHER_TYPE_MPLS)) {
		return receive_labelled(worker, packet, unit, link->size);
	} else if (link->type == RTE_BE16(RTE_ETHER_TYPE_IPV6) && unit->inet6) {
		reason = parse_ip(packet, AF_INET6, link->size);
	} else if (link->type == RTE_BE16(RTE_ETHER_TYPE_ARP) && unit->inet) {
		admit_arp(worker, packet, link->size);
		return false;
	} else if (unit->iso && admit_isis(worker, packet, ntohs(link->type), link->size)) {
		return false;
	}
	packet->key.instance = unit->instance->id;
	if (unlikely(reason != DROP_NONE))
		drop_frame(worker, packet->mbuf, unit->id, reason);
	return reason == DROP_NONE;
}

/* Returns true if the packet needs a session, having given it the key to find one by. */
static bool sort_unusual(struct worker *worker, struct packet *packet)
{
	enum drop_reason reason = DROP_NONE;

	if (worker->screening && !screen_header(worker, packet))
		return false;
	if (packet->flags & PACKET_BAD_OPTION) {
		reason = DROP_BAD_IP_HEADER;
	} else if (packet->flags & PACKET_SOURCE_ROUTED) {
		reason = DROP_SOURCE_ROUTE;
	} else if (snapshot_packet_based(worker->snapshot, packet->key.family)) {
		route_plain_packet(worker, packet);
		return false;
	} else if (packet->flags & PACKET_FRAGMENT) {
		key_by_datagram(packet);
	} else if (is_for_link(worker, packet)) {
		admit_from_link(worker, packet);
		return false;
	} else if (packet->flags & PACKET_ICMP_ERROR) {
		reason = key_by_quote(packet);
	}
	if (reason != DROP_NONE)
		drop_packet(worker, packet, reason);
	return reason == DROP_NONE;
}

static __rte_noinline bool receive_frame(struct worker *worker, const struct port *port,
                                         struct packet *packet)
{
	struct link link;
	enum drop_reason reason = read_link(worker->snapshot, port, packet, &link);

	if (unlikely(reason != DROP_NONE)) {
		drop_frame(worker, packet->mbuf, link.unit ? link.unit->id : NO_UNIT, reason);
		return false;
	}
	count_traffic(&worker->unit_traffic[link.unit->id].input, packet->mbuf->data_len);
	if (!read_network(worker, packet, &link))
		return false;
	if (unlikely(packet->flags & ~PACKET_SYN ||
	             snapshot_packet_based(worker->snapshot, packet->key.family)))
		return sort_unusual(worker, packet);
	return true;
}

/* With no sessions, nothing is left for the later stages but IPv6. */
static void receive_for_routing(struct worker *worker, const struct port *port,
                                struct rte_mbuf **frames, unsigned count, struct batch *batch)
{
	const struct usual_frames usual = usual_frames_of(worker, port);
	struct packet routed[PORT_BURST];
	unsigned waiting = 0;

	for (unsigned i = 0; i < count; i++)
		rte_prefetch0(rte_pktmbuf_mtod(frames[i], void *));
	for (unsigned i = 0; i < count; i++) {
		routed[waiting].mbuf = frames[i];
		if (likely(receive_usual(worker, &usual, &routed[waiting]))) {
			waiting++;
			continue;
		}
		/* This frame may be of the same flow as one that waits. */
		route_usual_packets(worker, routed, waiting);
		waiting = 0;
		batch->packets[batch->count].mbuf = frames[i];
		batch->count += receive_frame(worker, port, &batch->packets[batch->count]);
	}
	route_usual_packets(worker, routed, waiting);
	hash_flows(worker, batch->packets, batch->count);
}

static void receive_for_flows(struct worker *worker, const struct port *port,
                              struct rte_mbuf **frames, unsigned count, struct batch *batch)
{
	const struct usual_frames usual = usual_frames_of(worker, port);
	bool alone = worker->options.workers == 1;
	struct packet *packet = batch->packets, *unhashed = packet;

	for (unsigned i = 0; i < RTE_MIN(count, PREFETCH_AHEAD); i++)
		rte_prefetch0(rte_pktmbuf_mtod(frames[i], void *));
	for (unsigned i = 0; i < count; i++) {
		if (i + PREFETCH_AHEAD < count)
			rte_prefetch0(rte_pktmbuf_mtod(frames[i + PREFETCH_AHEAD], void *));
		packet->mbuf = frames[i];
		if (!receive_usual(worker, &usual, packet) && !receive_frame(worker, port, packet))
			continue;
		if (++packet == unhashed + PREFETCH_GROUP && alone) {
			hash_flows(worker, unhashed, PREFETCH_GROUP);
			unhashed = packet;
		}
	}
	if (alone)
		hash_flows(worker, unhashed, packet - unhashed);
	batch->count = packet - batch->packets;
}

void receive_frames(struct worker *worker, unsigned port, struct rte_mbuf **frames, unsigned count,
                    struct batch *batch)
{
	const struct port *from = worker->options.ports->port[port];

	worker->counters.received += count;
	batch->count = 0;
	if (unlikely(!worker->snapshot)) {
		for (unsigned i = 0; i < count; i++)
			drop_frame(worker, frames[i], NO_UNIT, DROP_NOT_CONFIGURED);
	} else if (snapshot_packet_based(worker->snapshot, AF_INET)) {
		receive_for_routing(worker, from, frames, count, batch);
	} else {
		receive_for_flows(worker, from, frames, count, batch);
	}
}
