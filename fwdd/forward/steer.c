#include "fwdd/forward/steer.h"

#include "fwdd/port/ring.h"

#define RING_SIZE 1024

struct rte_ring *handoffs_new(void)
{
	return ring_new(RING_SIZE, sizeof(struct packet));
}

void handoffs_free(struct rte_ring *ring)
{
	struct packet packet;

	while (rte_ring_sc_dequeue_elem(ring, &packet, sizeof(packet)) == 0)
		rte_pktmbuf_free(packet.mbuf);
	g_aligned_free(ring);
}

void hand_off(struct worker *worker, unsigned owner, const struct packet *packets, unsigned count)
{
	struct worker *target = worker->pipeline->workers[owner];
	unsigned taken = rte_ring_mp_rts_enqueue_burst_elem(target->handoffs, packets,
	                                                    sizeof(*packets), count, NULL);

	for (unsigned i = taken; i < count; i++)
		drop_packet(worker, &packets[i], DROP_HANDOFF_FULL);
	if (target != worker) {
		worker->counters.handed_off += taken;
		doorbell_ring(&target->doorbell);
	}
}

/* Copies out the packets of one owner, in their order. `to` may be the batch itself. */
static unsigned gather(const struct batch *batch, const uint8_t *owners, unsigned owner,
                       struct packet *to)
{
	unsigned count = 0;

	for (unsigned i = 0; i < batch->count; i++) {
		if (owners[i] == owner)
			to[count++] = batch->packets[i];
	}
	return count;
}

void steer_to_owners(struct worker *worker, struct batch *batch)
{
	struct packet theirs[PORT_BURST];
	uint8_t owners[PORT_BURST];
	uint32_t others = 0;

	if (worker->options.workers == 1)
		return;
	for (unsigned i = 0; i < batch->count; i++) {
		owners[i] = owner_of(worker, &batch->packets[i].key);
		others |= 1U << owners[i];
	}
	for (others &= ~(1U << worker->index); others; others &= others - 1) {
		unsigned owner = rte_ctz32(others);
		hand_off(worker, owner, theirs, gather(batch, owners, owner, theirs));
	}
	batch->count = gather(batch, owners, worker->index, batch->packets);
}

bool take_handoffs(struct worker *worker, struct batch *batch)
{
	batch->count = rte_ring_sc_dequeue_burst_elem(worker->handoffs, batch->packets,
	                                              sizeof(struct packet), PORT_BURST, NULL);
	batch_foreach(packet, batch) {
		rte_prefetch0(packet->mbuf);
		rte_prefetch0(packet->ip);
	}
	return batch->count;
}

bool worker_has_handoffs(const struct worker *worker)
{
	return worker->snapshot_generation && !rte_ring_empty(worker->handoffs);
}
