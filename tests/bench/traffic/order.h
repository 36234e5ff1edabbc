/* What the generator is asked to send. savin_bench/load.py writes it. */
#pragma once

#include "tests/bench/traffic/stream.h"

#define MAX_STREAMS 8

/* At each step, every stream sends one frame. */
struct order {
	unsigned stream_count;
	struct stream streams[MAX_STREAMS];
	unsigned flow_bits; /* the steps go through all flows, and then through them again */
	uint32_t seed;      /* chooses their order */
	uint64_t first_step, steps;
	double seconds;          /* it stops after these, or after the steps */
	double steps_per_second; /* if 0, as fast as the frames are taken */
	struct frame probe;      /* sent now and then by the first stream's port; may be empty */
	bool learns;             /* notes how each flow has been translated */
};

void order_read(struct order *order, const json_t *description);
void order_release(struct order *order);

/* A shuffle that no prefetcher can follow. Each operation in it is one to one. */
static inline uint32_t order_flow(const struct order *order, uint64_t step)
{
	uint32_t mask = (1ULL << order->flow_bits) - 1, half = order->flow_bits / 2 + 1;
	uint32_t flow = (step + order->seed) * (0x9e3779b1 + 0x632be5aa * order->seed) & mask;

	flow = (flow ^ flow >> half) * 0x85ebca6b & mask;
	return flow ^ flow >> half;
}
