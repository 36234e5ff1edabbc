/* How often something has happened lately, counted by all workers together.
 *
 * Each count is one atomic word, so nothing locks. The table is small and fixed:
 * a new key pushes out the lowest count near it, so a flood of forged sources
 * cannot hide the destination that it is aimed at. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#define RATE_BUCKETS 16384
#define RATE_WAYS 8
#define LONGEST_PERIOD_MS 1000

struct rates {
	_Alignas(64) _Atomic uint64_t buckets[RATE_BUCKETS][RATE_WAYS];
};

/* Counts one more for the key whose hash this is, and returns how many there have
 * been in its period. A period begins with the first. */
uint32_t rate_count(struct rates *rates, uint64_t hash, uint64_t now_ms, unsigned period_ms);
