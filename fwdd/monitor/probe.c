#include "fwdd/monitor/probe.h"

#include "fwdd/port/ring.h"

#include <stdatomic.h>

/* A record takes as many chunks as it needs, and enters the ring whole or not at all. */
#define CHUNK_SIZE 64
#define RING_CHUNKS 65536
#define CHUNKS_FOR(size) (((size) + CHUNK_SIZE - 1) / CHUNK_SIZE)

struct record {
	alignas(CHUNK_SIZE) struct sighting sighting;
	alignas(CHUNK_SIZE) uint8_t frame[PORT_MAX_FRAME];
};

#define SIGHTING_CHUNKS (offsetof(struct record, frame) / CHUNK_SIZE)

struct probe {
	const struct interest *interest;
	struct rte_ring *ring;
	atomic_ullong lost;
};

struct probe *probe_new(const struct interest *interest)
{
	struct probe *probe = g_new0(struct probe, 1);

	probe->interest = interest;
	probe->ring = ring_new(RING_CHUNKS, CHUNK_SIZE);
	return probe;
}

void probe_free(struct probe *probe)
{
	g_aligned_free(probe->ring);
	g_free(probe);
}

const struct interest *probe_interest(const struct probe *probe)
{
	return probe->interest;
}

static bool enqueue(struct probe *probe, const struct sighting *sighting, const uint8_t *frame)
{
	unsigned kept = frame ? MIN(probe->interest->kept, sighting->size) : 0;
	unsigned chunks = SIGHTING_CHUNKS + CHUNKS_FOR(kept);
	struct record record;

	if (rte_ring_free_count(probe->ring) < chunks)
		return false;
	record.sighting = *sighting;
	record.sighting.time_us = g_get_real_time();
	record.sighting.kept = kept;
	if (kept)
		memcpy(record.frame, frame, kept);
	return rte_ring_mp_rts_enqueue_bulk_elem(probe->ring, &record, CHUNK_SIZE, chunks, NULL);
}

void probe_offer(struct probe *probe, const struct sighting *sighting, const uint8_t *frame)
{
	if (is_of_interest(probe->interest, sighting, frame) && !enqueue(probe, sighting, frame))
		probe->lost++;
}

bool probe_take(struct probe *probe, struct sighting *sighting, uint8_t frame[PORT_MAX_FRAME])
{
	struct record record;

	if (!rte_ring_sc_dequeue_bulk_elem(probe->ring, &record, CHUNK_SIZE, SIGHTING_CHUNKS, NULL))
		return false;
	*sighting = record.sighting;
	rte_ring_sc_dequeue_bulk_elem(probe->ring, record.frame, CHUNK_SIZE,
	                              CHUNKS_FOR(sighting->kept), NULL);
	memcpy(frame, record.frame, sighting->kept);
	return true;
}

uint64_t probe_take_losses(struct probe *probe)
{
	return atomic_exchange(&probe->lost, 0);
}
