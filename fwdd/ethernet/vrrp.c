#include "fwdd/ethernet/vrrp.h"

#include "fwdd/ethernet/state.h"
#include "fwdd/flow/decide.h"
#include "fwdd/forward/transmit.h"
#include "fwdd/packet/build.h"
#include "fwdd/packet/frame.h"
#include "fwdd/packet/parse.h"
#include "fwdd/policy/host_inbound.h"

#include <rte_arp.h>

#define PROTOCOL_VRRP 112
#define ADVERTISEMENT_OF_VERSION_2 0x21
#define ONE_HOP_TTL 255
#define AUTHENTICATION_SIZE 8
#define NETWORK_CONTROL 0xc0
#define MESSAGES_MISSED 3
#define PRIORITY_LIMIT 256
/* Lets a tick that comes a little early send the message. */
#define TICK_SLACK_MS 100
#define GROUP_BYTE 5

static const struct rte_ether_addr all_routers = {{0x01, 0x00, 0x5e, 0x00, 0x00, 0x12}};
static const struct rte_ether_addr everyone = {{0xff, 0xff, 0xff, 0xff, 0xff, 0xff}};

struct advertisement {
	uint8_t kind, group, priority, address_count, authentication, interval;
	uint16_t checksum;
} __rte_packed;

static struct rte_ether_addr mac_of(uint8_t group)
{
	return (struct rte_ether_addr){{0x00, 0x00, 0x5e, 0x00, 0x01, group}};
}

static struct vrrp_state *state_with(const struct worker *worker, uint32_t key)
{
	for (unsigned i = 0; i < MAX_VRRP_GROUPS; i++)
		if (ethernet_of(worker)->vrrp[i].key == key)
			return &ethernet_of(worker)->vrrp[i];
	return NULL;
}

bool vrrp_takes(const struct worker *worker, const struct unit *unit,
                const struct rte_ether_addr *mac)
{
	uint8_t group = mac->addr_bytes[GROUP_BYTE];
	struct rte_ether_addr virtual = mac_of(group);
	const struct vrrp_state *state = unit && rte_is_same_ether_addr(mac, &virtual)
	                                         ? state_with(worker, vrrp_key(unit->id, group))
	                                         : NULL;

	return state && state->master;
}

static void send_as_group(struct worker *worker, const struct vrrp_group *group,
                          const struct rte_ether_addr *to, uint16_t type, const void *message,
                          unsigned size)
{
	struct rte_ether_hdr header = {*to, mac_of(group->id), htons(type)};
	struct rte_mbuf *frame = frame_with(worker, &header, message, size);

	if (frame)
		send_host_frame(worker, frame, group->unit);
}

/* With no `request`, it tells everyone. */
static void send_arp(struct worker *worker, const struct vrrp_group *group, uint32_t address,
                     const struct rte_arp_hdr *request)
{
	struct rte_arp_hdr arp = {
		.arp_hardware = htons(RTE_ARP_HRD_ETHER),
		.arp_protocol = htons(RTE_ETHER_TYPE_IPV4),
		.arp_hlen = RTE_ETHER_ADDR_LEN,
		.arp_plen = sizeof(address),
		.arp_opcode = htons(request ? RTE_ARP_OP_REPLY : RTE_ARP_OP_REQUEST),
		.arp_data = {mac_of(group->id), address, .arp_tip = address},
	};

	if (request) {
		arp.arp_data.arp_tha = request->arp_data.arp_sha;
		arp.arp_data.arp_tip = request->arp_data.arp_sip;
	}
	send_as_group(worker, group, request ? &request->arp_data.arp_sha : &everyone,
	              RTE_ETHER_TYPE_ARP, &arp, sizeof(arp));
}

static void advertise(struct worker *worker, const struct vrrp_group *group,
                      struct vrrp_state *state)
{
	unsigned addresses_size = group->addresses.count * sizeof(uint32_t);
	unsigned size = sizeof(struct advertisement) + addresses_size + AUTHENTICATION_SIZE;
	struct advertisement header = {ADVERTISEMENT_OF_VERSION_2, group->id, state->priority,
	                               group->addresses.count, .interval = group->interval};
	struct {
		struct rte_ipv4_hdr ip;
		uint8_t body[sizeof(header) + MAX_VRRP_ADDRESSES * sizeof(uint32_t) +
		             AUTHENTICATION_SIZE];
	} message = {{
		.version_ihl = RTE_IPV4_VHL_DEF,
		.type_of_service = NETWORK_CONTROL,
		.total_length = htons(sizeof(message.ip) + size),
		.time_to_live = ONE_HOP_TTL,
		.next_proto_id = PROTOCOL_VRRP,
		.src_addr = group->source,
		.dst_addr = htonl(RTE_IPV4(224, 0, 0, 18)),
	}};

	set_ipv4_checksum(&message.ip);
	memcpy(message.body, &header, sizeof(header));
	memcpy(message.body + sizeof(header), group->addresses.items, addresses_size);
	store16(message.body + offsetof(struct advertisement, checksum),
	        ~rte_raw_cksum(message.body, size));
	send_as_group(worker, group, &all_routers, RTE_ETHER_TYPE_IPV4, &message,
	              sizeof(message.ip) + size);
	state->due = worker->now_ms + group->interval * MS_IN_SECOND - TICK_SLACK_MS;
}

static void set_master(struct worker *worker, const struct vrrp_group *group,
                       struct vrrp_state *state, bool master)
{
	if (state->master != master)
		log_notice(worker, master ? NOTICE_VRRP_MASTER : NOTICE_VRRP_BACKUP, "%s group %u",
		           group->unit->name, group->id);
	state->master = master;
}

/* The higher its priority, the sooner a backup takes over. */
static void stand_by(struct worker *worker, const struct vrrp_group *group,
                     struct vrrp_state *state, unsigned seconds)
{
	set_master(worker, group, state, false);
	state->due = worker->now_ms + seconds * MS_IN_SECOND +
	             (PRIORITY_LIMIT - state->priority) * MS_IN_SECOND / PRIORITY_LIMIT;
}

static void run_group(struct worker *worker, const struct vrrp_group *group,
                      struct vrrp_state *state, const struct link_states *links)
{
	bool was_up = state->up, was_master = state->master;
	int priority = group->priority;

	list_foreach(track, group->tracks)
		priority -= unit_has_link(worker->snapshot, links, track->unit) ? 0 : track->cost;
	state->priority = RTE_MAX(priority, 1);
	state->up = unit_has_link(worker->snapshot, links, group->unit);
	if (!state->up || !was_up) {
		state->master_address = 0;
		stand_by(worker, group, state, MESSAGES_MISSED * group->interval);
	}
	if (state->due > worker->now_ms)
		return;
	set_master(worker, group, state, true);
	state->master_address = group->source;
	advertise(worker, group, state);
	if (!was_master)
		list_foreach(address, group->addresses)
			send_arp(worker, group, *address, NULL);
}

static const struct vrrp_group *group_with(const struct worker *worker, uint32_t key)
{
	list_foreach(group, options_of(worker)->vrrp_groups)
		if (vrrp_key(group->unit->id, group->id) == key)
			return group;
	return NULL;
}

void vrrp_tick(struct worker *worker, const struct link_states *links)
{
	for (unsigned i = 0; i < MAX_VRRP_GROUPS; i++) {
		struct vrrp_state *state = &ethernet_of(worker)->vrrp[i];

		if (state->key && !group_with(worker, state->key)) {
			state->master = state->up = false;
			state->key = 0;
		}
	}
	list_foreach(group, options_of(worker)->vrrp_groups) {
		uint32_t key = vrrp_key(group->unit->id, group->id);
		struct vrrp_state *state = state_with(worker, key) ?: state_with(worker, 0);

		state->key = key;
		run_group(worker, group, state, links);
	}
}

static void hear(struct worker *worker, uint32_t key, const struct advertisement *heard,
                 uint32_t sender)
{
	const struct vrrp_group *group = group_with(worker, key);
	struct vrrp_state *state = state_with(worker, key);

	if (!group || !state || !state->up)
		return;

	bool outranks = heard->priority > state->priority ||
	                (heard->priority == state->priority &&
	                 (!state->master || ntohl(sender) > ntohl(group->source)));
	/* A priority of 0 is a master's farewell. */
	if (!heard->priority && !state->master) {
		stand_by(worker, group, state, 0);
	} else if (outranks || (!state->master && !group->preempt)) {
		stand_by(worker, group, state,
		         MESSAGES_MISSED * RTE_MAX(heard->interval, group->interval));
		state->master_address = sender;
	}
}

static enum drop_reason take_advertisement(struct worker *worker, const struct unit *unit,
                                           const struct packet *packet)
{
	const struct advertisement *heard = (const void *)packet_transport(packet);
	struct flow_query query = flow_query_of(&packet->key);
	unsigned size = packet_transport_size(packet);

	if (!snapshot_packet_based(worker->snapshot, AF_INET) &&
	    !host_inbound_allows(unit->host_inbound, &query))
		return DROP_HOST_INBOUND;
	if (packet->ttl != ONE_HOP_TTL || size < sizeof(*heard) ||
	    heard->kind != ADVERTISEMENT_OF_VERSION_2 || heard->authentication ||
	    rte_raw_cksum(heard, size) != UINT16_MAX)
		return DROP_BAD_TRANSPORT;
	if (!meter_take(&worker->meters, METER_LIVENESS, unit->id, worker->now_ms))
		return DROP_HOST_RATE;
	pthread_mutex_lock(&ethernet_of(worker)->lock);
	hear(worker, vrrp_key(unit->id, heard->group), heard,
	     load32(packet_address(packet, SOURCE)));
	pthread_mutex_unlock(&ethernet_of(worker)->lock);
	return DROP_NONE;
}

static const struct vrrp_group *
group_asked_for(const struct worker *worker, const struct unit *unit, const struct rte_arp_hdr *arp)
{
	list_foreach(group, options_of(worker)->vrrp_groups)
		list_foreach(address, group->addresses)
			if (group->unit == unit && *address == arp->arp_data.arp_tip)
				return group;
	return NULL;
}

/* A backup keeps the request from Linux too, which has the address under `accept-data`. */
static bool take_arp(struct worker *worker, const struct unit *unit, const struct rte_mbuf *frame)
{
	struct rte_arp_hdr arp;

	if (frame_payload_type(frame) != RTE_ETHER_TYPE_ARP ||
	    frame_payload_size(frame) < sizeof(arp))
		return false;
	memcpy(&arp, frame_payload(frame), sizeof(arp));

	const struct vrrp_group *group = group_asked_for(worker, unit, &arp);
	if (!group || arp.arp_opcode != htons(RTE_ARP_OP_REQUEST))
		return false;

	struct rte_ether_addr mac = mac_of(group->id);
	if (vrrp_takes(worker, unit, &mac) && arp.arp_data.arp_sip != arp.arp_data.arp_tip &&
	    meter_take(&worker->meters, METER_NEIGHBOURS, unit->id, worker->now_ms))
		send_arp(worker, group, arp.arp_data.arp_tip, &arp);
	return true;
}

/* Returns false if the frame is used up. */
static bool receive_frame(struct worker *worker, const struct unit *unit, struct rte_mbuf *frame)
{
	struct rte_ether_addr *destination = &frame_header(frame)->dst_addr;
	struct packet packet = {.mbuf = frame, .ip = frame_payload(frame)};
	enum drop_reason reason = DROP_NONE;

	if (rte_is_same_ether_addr(destination, &all_routers) && frame_family(frame) == AF_INET &&
	    parse_ip(&packet, AF_INET, frame_payload_size(frame)) == DROP_NONE &&
	    packet.key.protocol == PROTOCOL_VRRP && !packet.flags) {
		reason = take_advertisement(worker, unit, &packet);
	} else if (!take_arp(worker, unit, frame)) {
		if (vrrp_takes(worker, unit, destination))
			*destination = worker->options.ports->port[unit->port]->mac;
		return true;
	}
	if (reason == DROP_NONE)
		rte_pktmbuf_free(frame);
	else
		drop_frame(worker, frame, unit->id, reason);
	return false;
}

unsigned vrrp_receive(struct worker *worker, unsigned slot, struct rte_mbuf **frames,
                      unsigned count)
{
	unsigned kept = 0;

	for (unsigned i = 0; i < count; i++) {
		const struct unit *unit =
			snapshot_unit_on(worker->snapshot, slot, frame_vlan(frames[i]));

		if (!unit || receive_frame(worker, unit, frames[i]))
			frames[kept++] = frames[i];
	}
	return kept;
}
