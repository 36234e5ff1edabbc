#include "fwdd/pipeline.h"

#include "fwdd/flow/expiry.h"
#include "fwdd/flow/follow.h"
#include "fwdd/forward/detour.h"
#include "fwdd/forward/reassembly.h"
#include "fwdd/forward/receive.h"
#include "fwdd/forward/steer.h"
#include "fwdd/forward/transmit.h"
#include "fwdd/host/outbound.h"
#include "fwdd/monitor/watch.h"
#include "fwdd/screen/screen.h"
#include "fwdd/worker.h"

/* The stages that a flow's own worker runs. Each prefetches what a later one will
 * read, so that waiting for memory overlaps with work on other packets. */
static void run_flows(struct worker *worker, struct batch *batch)
{
	if (worker->screening)
		screen_batch(worker, batch);
	follow_wings(worker, batch);
	transmit(worker);
}

void worker_from_port(struct worker *worker, unsigned port, struct rte_mbuf **frames,
                      unsigned count)
{
	struct batch batch;

	if (unlikely(worker->probe_count))
		watch_frames(worker, port, frames, count, false);
	if (unlikely(worker->input_detours & port_bit(port)))
		count = detour_input(worker, &port, frames, count);
	receive_frames(worker, port, frames, count, &batch);
	if (worker->options.workers > 1) {
		steer_to_owners(worker, &batch);
		hash_flows(worker, batch.packets, batch.count);
	}
	run_flows(worker, &batch);
}

void worker_from_host(struct worker *worker, struct rte_mbuf **mbufs, unsigned count)
{
	struct batch batch;

	receive_from_host(worker, mbufs, count, &batch);
	steer_to_owners(worker, &batch);
	hash_flows(worker, batch.packets, batch.count);
	run_flows(worker, &batch);
}

void worker_begin(struct worker *worker, const struct snapshot *snapshot, uint64_t now_ms)
{
	uint32_t routes = fib_generation(worker->options.fib);
	bool committed = snapshot && snapshot->generation != worker->snapshot_generation;

	worker->snapshot = snapshot;
	worker->now_ms = now_ms;
	worker->now = now_ms / 1000;
	if (committed || routes != worker->fib_generation)
		worker_next_generation(worker);
	worker->fib_generation = routes;
	if (committed) {
		worker->snapshot_generation = snapshot->generation;
		worker->screening = snapshot_has_screens(snapshot);
		choose_detours(worker);
		start_sweep(worker);
	}
}

bool worker_finish(struct worker *worker)
{
	struct batch batch;

	if (!worker->snapshot)
		return false;
	if (take_handoffs(worker, &batch)) {
		hash_flows(worker, batch.packets, batch.count);
		run_flows(worker, &batch);
	}
	expire_fragments(worker);

	bool behind = expire_sessions(worker);
	return behind || worker_has_handoffs(worker);
}
