/* Counters that belong to a policy, a NAT rule or a zone, and outlive commits with it.
 *
 * Each worker adds to a row of its own, so counting takes no lock and shares no
 * cache line. Only the control thread sums and clears. */
#pragma once

#include <stdint.h>

struct tally {
	unsigned holders;
	unsigned workers;
	unsigned stride; /* counters from one row to the next */
	uint64_t *rows;  /* one for each worker, then the sums at the last clear */
};

static inline void tally_add(const struct tally *tally, unsigned worker, unsigned counter,
                             uint64_t amount)
{
	uint64_t *value = &tally->rows[worker * tally->stride + counter];
	__atomic_store_n(value, *value + amount, __ATOMIC_RELAXED);
}

uint64_t tally_sum(const struct tally *tally, unsigned counter);
void tally_clear(const struct tally *tally);

struct tally *tally_new(unsigned workers, unsigned counters);
struct tally *tally_hold(struct tally *tally);
void tally_release(struct tally *tally);
