#include "fwdd/forward/detour.h"

#include "fwdd/ethernet/ethernet.h"
#include "fwdd/filter/filter.h"
#include "fwdd/forward/tunnels.h"
#include "fwdd/monitor/watch.h"

static port_set filtered_ports(const struct snapshot *snapshot, enum filter_way way)
{
	port_set ports = 0;

	list_foreach(unit, snapshot->units)
		if (unit->port != PORT_ABSENT && (filter_chain_of(unit->filters, AF_INET, way) ||
		                                  filter_chain_of(unit->filters, AF_INET6, way)))
			ports |= port_bit(unit->port);
	return ports;
}

void choose_detours(struct worker *worker)
{
	const struct snapshot *snapshot = worker->snapshot;

	for (enum filter_way way = 0; way < FILTER_WAYS; way++)
		worker->filtered[way] = filtered_ports(snapshot, way);
	worker->input_detours =
		ethernet_ports_in_use(&snapshot->ethernet) | worker->filtered[FILTER_INPUT];
	if (snapshot->tunnels.count)
		worker->input_detours = ~(port_set)0;
	worker->output_detours = VIRTUAL_PORTS | worker->filtered[FILTER_OUTPUT];
}

static unsigned receive_tunnelled(struct worker *worker, unsigned slot, struct rte_mbuf **frames,
                                  unsigned *count)
{
	struct rte_mbuf *inner[PORT_BURST];
	unsigned unwrapped = tunnels_unwrap(worker, slot, frames, count, inner);

	if (unwrapped)
		worker_from_port(worker, TUNNEL_SLOT, inner, unwrapped);
	return unwrapped;
}

unsigned detour_input(struct worker *worker, unsigned *slot, struct rte_mbuf **frames,
                      unsigned count)
{
	unsigned arrived = count;

	if (ethernet_ports_in_use(&worker->snapshot->ethernet) & ~VIRTUAL_PORTS & port_bit(*slot))
		count = ethernet_receive(worker, slot, frames, count);
	if (*slot >= MAX_PORTS && *slot != TUNNEL_SLOT && worker->probe_count)
		watch_frames(worker, *slot, frames, count, false);
	if (worker->filtered[FILTER_INPUT] & port_bit(*slot))
		count = filter_frames(worker, *slot, FILTER_INPUT, frames, count);
	if (worker->snapshot->tunnels.count && *slot != TUNNEL_SLOT)
		arrived -= receive_tunnelled(worker, *slot, frames, &count);
	worker->counters.received += arrived - count;
	return count;
}

void detour_output(struct worker *worker, unsigned slot, struct rte_mbuf *const *queued,
                   unsigned count)
{
	/* A filter's answer may be queued for this same port. */
	struct rte_mbuf *frames[PORT_BURST];

	memcpy(frames, queued, count * sizeof(struct rte_mbuf *));
	if (worker->filtered[FILTER_OUTPUT] & port_bit(slot))
		count = filter_frames(worker, slot, FILTER_OUTPUT, frames, count);
	if (worker->probe_count)
		watch_frames(worker, slot, frames, count, true);
	if (slot >= MAX_PORTS) {
		ethernet_transmit(worker, slot, frames, count);
	} else if (count) {
		port_send(worker->options.ports->port[slot], worker->index, frames, count);
		worker->counters.sent += count;
	}
}
