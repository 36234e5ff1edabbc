#include "fwdd/ethernet/bundles.h"
#include "fwdd/ethernet/state.h"
#include "fwdd/ethernet/switch.h"
#include "fwdd/forward/transmit.h"
#include "fwdd/forward/tunnels.h"
#include "fwdd/packet/frame.h"
#include "fwdd/port/frames.h"

static const uint8_t link_groups[] = {0x01, 0x80, 0xc2, 0x00, 0x00};
#define LINK_GROUP_COUNT 16

struct ethernet *ethernet_new(void)
{
	struct ethernet *ethernet = g_new0(struct ethernet, 1);

	pthread_mutex_init(&ethernet->lock, NULL);
	return ethernet;
}

void ethernet_free(struct ethernet *ethernet)
{
	pthread_mutex_destroy(&ethernet->lock);
	g_free(ethernet);
}

struct rte_mbuf *frame_with(const struct worker *worker, const struct rte_ether_hdr *header,
                            const void *message, unsigned size)
{
	unsigned length = RTE_MAX(RTE_ETHER_HDR_LEN + size, (unsigned)SHORTEST_FRAME);
	struct rte_mbuf *frame = frame_new(worker->options.pools, length);

	if (frame) {
		memset(rte_pktmbuf_append(frame, length), 0, length);
		*frame_header(frame) = *header;
		memcpy(frame_bytes(frame) + RTE_ETHER_HDR_LEN, message, size);
	}
	return frame;
}

void send_link_message(struct worker *worker, unsigned slot, enum link_group group, uint16_t type,
                       const void *message, unsigned size)
{
	struct rte_ether_hdr header = {.src_addr = worker->options.ports->port[slot]->mac,
	                               .ether_type = htons(type)};

	memcpy(&header.dst_addr, link_groups, sizeof(link_groups));
	header.dst_addr.addr_bytes[sizeof(link_groups)] = group;

	struct rte_mbuf *frame = frame_with(worker, &header, message, size);
	if (frame)
		queue_frame(worker, frame, slot);
}

/* A switch that runs no spanning tree passes on its neighbours', so that they find the loop. */
static bool ends_at_link(const struct worker *worker, const struct rte_mbuf *frame)
{
	const uint8_t *destination = frame_bytes(frame);
	unsigned group = destination[sizeof(link_groups)];

	return memcmp(destination, link_groups, sizeof(link_groups)) == 0 &&
	       group < LINK_GROUP_COUNT && (group != GROUP_BRIDGES || options_of(worker)->in_rstp);
}

static void read_link_message(struct worker *worker, unsigned device, unsigned slot,
                              const struct rte_mbuf *frame)
{
	const uint8_t *message = frame_payload(frame);
	unsigned size = frame_payload_size(frame), type = frame_payload_type(frame);

	if (type == RTE_ETHER_TYPE_SLOW)
		lacp_receive(worker, device, message, size);
	else if (type == RTE_ETHER_TYPE_LLDP)
		lldp_receive(worker, device, message, size);
	else if (type <= RTE_ETHER_MTU && frame_bytes(frame)[sizeof(link_groups)] == GROUP_BRIDGES)
		rstp_receive(worker, slot, message, RTE_MIN(size, type));
}

/* Until the tick that follows a commit, the protocols' state is of other ports. */
static void take_link_message(struct worker *worker, unsigned device, unsigned slot,
                              struct rte_mbuf *frame)
{
	struct ethernet *ethernet = ethernet_of(worker);

	if (!meter_take(&worker->meters, METER_LIVENESS, device, worker->now_ms)) {
		drop_frame(worker, frame, NO_UNIT, DROP_HOST_RATE);
		return;
	}
	pthread_mutex_lock(&ethernet->lock);
	if (ethernet->generation == worker->snapshot->generation && !frame_vlan(frame))
		read_link_message(worker, device, slot, frame);
	pthread_mutex_unlock(&ethernet->lock);
	rte_pktmbuf_free(frame);
}

static void count_input(const struct worker *worker, unsigned slot, struct rte_mbuf **frames,
                        unsigned count)
{
	struct port_counters *counters =
		&worker->options.ports->port[slot]->counters[worker->index];

	counters->input_packets += count;
	for (unsigned i = 0; i < count; i++)
		counters->input_bytes += frames[i]->data_len;
}

unsigned ethernet_receive(struct worker *worker, unsigned *slot, struct rte_mbuf **frames,
                          unsigned count)
{
	const struct ethernet_options *options = options_of(worker);
	unsigned device = *slot, kept = 0;
	bool bundled = options->bundled & port_bit(device);
	bool idle = bundled && !(ethernet_of(worker)->collecting & port_bit(device));

	if (bundled)
		*slot = options->by_slot[device]->member_of->slot;
	for (unsigned i = 0; i < count; i++) {
		if (unlikely(!frame_is_sound(frames[i])))
			drop_frame(worker, frames[i], NO_UNIT, DROP_BAD_FRAME);
		else if (unlikely(ends_at_link(worker, frames[i])))
			take_link_message(worker, device, *slot, frames[i]);
		else if (unlikely(idle))
			drop_frame(worker, frames[i], NO_UNIT, DROP_PORT_BLOCKED);
		else
			frames[kept++] = frames[i];
	}
	if (bundled)
		count_input(worker, *slot, frames, kept);
	if (options->switched & port_bit(*slot)) {
		kept = switch_from_port(worker, *slot, frames, kept);
		*slot = SWITCH_SLOT;
		count_input(worker, *slot, frames, kept);
	}
	return options->in_vrrp & port_bit(*slot) ? vrrp_receive(worker, *slot, frames, kept)
	                                          : kept;
}

void ethernet_transmit(struct worker *worker, unsigned slot, struct rte_mbuf **frames,
                       unsigned count)
{
	struct port_counters *counters =
		&worker->options.ports->port[slot]->counters[worker->index];

	counters->output_packets += count;
	for (unsigned i = 0; i < count; i++)
		counters->output_bytes += frames[i]->data_len;
	if (slot == SWITCH_SLOT)
		switch_from_router(worker, frames, count);
	else if (slot == TUNNEL_SLOT)
		tunnels_transmit(worker, frames, count);
	else
		bundle_transmit(worker, slot, frames, count);
}

static void note_links(struct worker *worker, const struct link_states *links, port_set slots)
{
	struct ethernet *ethernet = ethernet_of(worker);

	ethernet->up &= ~slots;
	slot_foreach(slot, slots) {
		const struct ethernet_port *port = options_of(worker)->by_slot[slot];

		if (links->of[slot].up && !(port && port->disabled))
			ethernet->up |= port_bit(slot);
		ethernet->speeds[slot] = links->of[slot].speed;
	}
}

void ethernet_tick(struct worker *worker, struct link_states *links)
{
	struct ethernet *ethernet = ethernet_of(worker);

	pthread_mutex_lock(&ethernet->lock);
	note_links(worker, links, ~VIRTUAL_PORTS);
	lacp_tick(worker);
	slot_foreach(slot, options_of(worker)->bundles)
		links->of[slot] = bundle_link(worker, slot);
	note_links(worker, links, VIRTUAL_PORTS);
	rstp_tick(worker);
	lldp_tick(worker);
	switch_tick(worker);
	links->forwarding = ethernet->up & forwarding_ports(worker);
	vrrp_tick(worker, links);
	ethernet->generation = worker->snapshot->generation;
	pthread_mutex_unlock(&ethernet->lock);
	transmit(worker);
}

bool unit_has_link(const struct snapshot *snapshot, const struct link_states *states,
                   const struct unit *unit)
{
	if (unit->disabled)
		return false;
	if (unit->port == SWITCH_SLOT)
		return snapshot->ethernet.vlan_ports[unit->vlan_id] & states->forwarding;
	return unit->port != PORT_ABSENT && states->of[unit->port].up;
}
