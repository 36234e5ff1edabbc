#include "fwdd/forward/detour.h"

#include "fwdd/ethernet/ethernet.h"
#include "fwdd/monitor/watch.h"

void choose_detours(struct worker *worker)
{
	worker->input_detours = ethernet_ports_in_use(&worker->snapshot->ethernet);
	worker->output_detours = VIRTUAL_PORTS;
}

unsigned detour_input(struct worker *worker, unsigned *slot, struct rte_mbuf **frames,
                      unsigned count)
{
	count = ethernet_receive(worker, slot, frames, count);
	if (*slot >= MAX_PORTS && worker->probe_count)
		watch_frames(worker, *slot, frames, count, false);
	return count;
}

unsigned detour_output(struct worker *worker, unsigned slot, struct rte_mbuf **frames,
                       unsigned count)
{
	if (worker->probe_count)
		watch_frames(worker, slot, frames, count, true);
	ethernet_transmit(worker, slot, frames, count);
	return 0;
}
