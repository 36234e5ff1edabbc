#include "fwdd/ethernet/switch.h"

#include "fwdd/ethernet/state.h"
#include "fwdd/forward/transmit.h"
#include "fwdd/log/notice.h"
#include "fwdd/packet/frame.h"
#include "fwdd/port/frames.h"
#include "fwdd/port/virtual.h"

#define SECONDS_BETWEEN_ALARMS 60

static uint64_t hash_of(const struct worker *worker, uint64_t station)
{
	return hash_finish(station ^ worker->secret.words[0]);
}

static void note_refusal(struct worker *worker, const struct ethernet_port *port,
                         const struct mac_limit *limit)
{
	struct mac_table *table = &ethernet_of(worker)->macs;

	table->refused[port->slot]++;
	if (worker->now < table->quiet_until[port->slot])
		return;
	table->quiet_until[port->slot] = worker->now + SECONDS_BETWEEN_ALARMS;
	log_notice(worker, NOTICE_MAC_LIMIT,
	           "%s: new stations are %s, at the limit of %u addresses", port->name,
	           limit->drop ? "dropped" : "not learned", limit->most);
}

static const struct mac_limit *limit_reached(const struct worker *worker,
                                             const struct ethernet_port *port, bool is_new)
{
	const struct mac_table *table = &ethernet_of(worker)->macs;

	if (table->count_of[port->slot] >= port->switching.limit.most)
		return &port->switching.limit;
	if (is_new && table->count >= options_of(worker)->mac_limit.most)
		return &options_of(worker)->mac_limit;
	return NULL;
}

static __rte_cold bool learn_anew(struct worker *worker, const struct ethernet_port *port,
                                  uint64_t station, bool is_new)
{
	struct ethernet *ethernet = ethernet_of(worker);
	/* Asked twice, so that a flood never takes the lock. */
	const struct mac_limit *limit = limit_reached(worker, port, is_new);

	if (!limit) {
		pthread_mutex_lock(&ethernet->lock);
		limit = limit_reached(worker, port, is_new);
		if (!limit && !mac_learn(&ethernet->macs, station, hash_of(worker, station),
		                         port->slot, worker->now))
			ethernet->macs.refused[port->slot]++;
		pthread_mutex_unlock(&ethernet->lock);
	}
	if (limit)
		note_refusal(worker, port, limit);
	return !limit || !limit->drop;
}

/* Returns false if a limit says to drop the frame. */
static bool learn(struct worker *worker, const struct ethernet_port *port, uint64_t station)
{
	struct mac_entry *entry =
		mac_find(&ethernet_of(worker)->macs, station, hash_of(worker, station));

	if (unlikely(!entry || entry->slot != port->slot))
		return learn_anew(worker, port, station, !entry);
	/* Writing each time would pass the cache line from worker to worker. */
	if (entry->heard_at != worker->now)
		entry->heard_at = worker->now;
	return true;
}

static void send_on(struct worker *worker, struct rte_mbuf *frame, unsigned vlan_id, unsigned slot)
{
	const struct ethernet_port *port = options_of(worker)->by_slot[slot];

	if (unlikely(frame_payload_size(frame) > port->mtu)) {
		drop_frame(worker, frame, NO_UNIT, DROP_TOO_BIG);
		return;
	}
	if (vlan_id == port->switching.untagged_vlan)
		frame_remove_tag(frame);
	else
		frame_set_vlan(frame, vlan_id);
	queue_frame(worker, frame, slot);
}

static void send_copies(struct worker *worker, const struct rte_mbuf *frame, unsigned vlan_id,
                        port_set ports)
{
	slot_foreach(slot, ports) {
		struct rte_mbuf *copy = frame_new(worker->options.pools, frame->data_len);

		if (!copy) {
			worker->counters.drops[DROP_NO_BUFFER]++;
			return;
		}
		memcpy(rte_pktmbuf_append(copy, frame->data_len), frame_bytes(frame),
		       frame->data_len);
		send_on(worker, copy, vlan_id, slot);
	}
}

/* The station's port, or else every port of the VLAN. */
static port_set ports_towards(const struct worker *worker, const struct rte_mbuf *frame,
                              unsigned vlan_id)
{
	uint64_t station = station_of(&frame_header(frame)->dst_addr, vlan_id);
	const struct mac_entry *entry =
		mac_find(&ethernet_of(worker)->macs, station, hash_of(worker, station));
	port_set ports = options_of(worker)->vlan_ports[vlan_id] & forwarding_ports(worker);
	port_set known = entry ? port_bit(entry->slot) & ports : 0;

	return known ?: ports;
}

static void send_to(struct worker *worker, struct rte_mbuf *frame, unsigned vlan_id, port_set ports)
{
	if (!ports) {
		drop_frame(worker, frame, NO_UNIT, DROP_NO_OTHER_PORT);
		return;
	}
	send_copies(worker, frame, vlan_id, ports & (ports - 1));
	send_on(worker, frame, vlan_id, rte_ctz64(ports));
}

static enum drop_reason admit(struct worker *worker, const struct ethernet_port *port,
                              const struct rte_mbuf *frame, unsigned *vlan_id)
{
	port_set bit = port_bit(port->slot);
	unsigned tag = frame_vlan(frame);
	bool forwarding = forwarding_ports(worker) & bit;

	*vlan_id = tag ?: port->switching.untagged_vlan;
	/* A second tag would be the first once ours is gone, and so choose the next switch's VLAN.
	 */
	if (!(options_of(worker)->vlan_ports[*vlan_id] & bit) || (tag && !port->switching.trunk) ||
	    (*vlan_id == port->switching.untagged_vlan &&
	     frame_payload_type(frame) == RTE_ETHER_TYPE_VLAN))
		return DROP_WRONG_VLAN;
	if (!forwarding && !(ethernet_of(worker)->learning & bit))
		return DROP_PORT_BLOCKED;
	if (!learn(worker, port, station_of(&frame_header(frame)->src_addr, *vlan_id)))
		return DROP_MAC_LIMIT;
	return forwarding ? DROP_NONE : DROP_PORT_BLOCKED;
}

static bool is_routers(const struct worker *worker, const struct rte_ether_addr *mac,
                       unsigned vlan_id)
{
	return rte_is_same_ether_addr(mac, chassis_mac(worker->options.ports)) ||
	       (options_of(worker)->in_vrrp &&
	        vrrp_takes(worker, snapshot_unit_on(worker->snapshot, SWITCH_SLOT, vlan_id), mac));
}

/* Returns true if the router is to have the frame. */
static bool switch_frame(struct worker *worker, const struct ethernet_port *port,
                         struct rte_mbuf *frame)
{
	const struct rte_ether_addr *destination = &frame_header(frame)->dst_addr;
	unsigned vlan_id;
	enum drop_reason reason = admit(worker, port, frame, &vlan_id);

	if (unlikely(reason != DROP_NONE)) {
		drop_frame(worker, frame, NO_UNIT, reason);
		return false;
	}
	if (!is_routers(worker, destination, vlan_id)) {
		port_set ports = ports_towards(worker, frame, vlan_id) & ~port_bit(port->slot);

		if (!rte_is_multicast_ether_addr(destination) ||
		    !snapshot_unit_on(worker->snapshot, SWITCH_SLOT, vlan_id)) {
			send_to(worker, frame, vlan_id, ports);
			return false;
		}
		send_copies(worker, frame, vlan_id, ports);
	}
	frame_set_vlan(frame, vlan_id);
	return true;
}

unsigned switch_from_port(struct worker *worker, unsigned slot, struct rte_mbuf **frames,
                          unsigned count)
{
	const struct ethernet_port *port = options_of(worker)->by_slot[slot];
	unsigned kept = 0;

	for (unsigned i = 0; i < count; i++)
		if (switch_frame(worker, port, frames[i]))
			frames[kept++] = frames[i];
	return kept;
}

void switch_from_router(struct worker *worker, struct rte_mbuf **frames, unsigned count)
{
	for (unsigned i = 0; i < count; i++) {
		unsigned vlan_id = frame_vlan(frames[i]);

		send_to(worker, frames[i], vlan_id, ports_towards(worker, frames[i], vlan_id));
	}
}

static bool is_stale(const struct mac_entry *entry, const void *context)
{
	const struct worker *worker = context;
	const struct ethernet_options *options = options_of(worker);

	return entry->heard_at + options->ageing_seconds <= worker->now ||
	       !(options->vlan_ports[station_vlan(entry->station)] & port_bit(entry->slot));
}

void switch_tick(struct worker *worker)
{
	struct ethernet *ethernet = ethernet_of(worker);

	mac_forget_ports(&ethernet->macs, ~ethernet->up);
	if (ethernet->macs.aged_at != worker->now ||
	    ethernet->generation != worker->snapshot->generation)
		mac_forget_if(&ethernet->macs, is_stale, worker);
	ethernet->macs.aged_at = worker->now;
}
