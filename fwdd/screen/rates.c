#include "fwdd/screen/rates.h"

#define MOST ((1U << 22) - 1)
#define CLOCK_MASK ((1U << 24) - 1)
/* The workers' clocks are read at different moments. */
#define SKEW_MS 1000

union rate {
	uint64_t word;
	struct {
		uint64_t tag : 18, count : 22, end : 24;
	};
};

static uint32_t live_count(union rate rate, uint64_t now_ms)
{
	uint32_t left = (rate.end - now_ms) & CLOCK_MASK;

	return left > 0 && left <= LONGEST_PERIOD_MS + SKEW_MS ? rate.count : 0;
}

static _Atomic uint64_t *find_slot(_Atomic uint64_t *bucket, unsigned tag, uint64_t now_ms)
{
	_Atomic uint64_t *lowest = bucket;
	uint32_t lowest_count = UINT32_MAX;

	for (_Atomic uint64_t *slot = bucket; slot < bucket + RATE_WAYS; slot++) {
		union rate rate = {atomic_load_explicit(slot, memory_order_relaxed)};
		uint32_t count = live_count(rate, now_ms);

		if (count && rate.tag == tag)
			return slot;
		if (count < lowest_count) {
			lowest = slot;
			lowest_count = count;
		}
	}
	return lowest;
}

uint32_t rate_count(struct rates *rates, uint64_t hash, uint64_t now_ms, unsigned period_ms)
{
	union rate first = {.tag = hash >> 46, .count = 1, .end = now_ms + period_ms}, old, new;
	_Atomic uint64_t *slot = find_slot(rates->buckets[hash % RATE_BUCKETS], first.tag, now_ms);

	old.word = atomic_load_explicit(slot, memory_order_relaxed);
	do {
		new = first;
		if (old.tag == first.tag && live_count(old, now_ms)) {
			new = old;
			new.count += old.count < MOST;
		}
	} while (!atomic_compare_exchange_weak(slot, &old.word, new.word));
	return new.count;
}
