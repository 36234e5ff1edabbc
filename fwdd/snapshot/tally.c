#include "fwdd/snapshot/tally.h"

#include <glib.h>

#define CACHE_LINE 64
#define COUNTERS_IN_LINE (CACHE_LINE / sizeof(uint64_t))

struct tally *tally_new(unsigned workers, unsigned counters)
{
	struct tally *tally = g_new(struct tally, 1);
	unsigned lines = (counters + COUNTERS_IN_LINE - 1) / COUNTERS_IN_LINE;

	*tally = (struct tally){
		.holders = 1,
		.workers = workers,
		.stride = lines * COUNTERS_IN_LINE,
		.rows = g_aligned_alloc0((workers + 1) * lines, CACHE_LINE, CACHE_LINE),
	};
	return tally;
}

struct tally *tally_hold(struct tally *tally)
{
	g_atomic_int_inc(&tally->holders);
	return tally;
}

void tally_release(struct tally *tally)
{
	if (!g_atomic_int_dec_and_test(&tally->holders))
		return;
	g_aligned_free(tally->rows);
	g_free(tally);
}

static uint64_t *cell(const struct tally *tally, unsigned row, unsigned counter)
{
	return &tally->rows[row * tally->stride + counter];
}

static uint64_t sum_ever(const struct tally *tally, unsigned counter)
{
	uint64_t sum = 0;

	for (unsigned worker = 0; worker < tally->workers; worker++)
		sum += __atomic_load_n(cell(tally, worker, counter), __ATOMIC_RELAXED);
	return sum;
}

uint64_t tally_sum(const struct tally *tally, unsigned counter)
{
	uint64_t cleared = __atomic_load_n(cell(tally, tally->workers, counter), __ATOMIC_ACQUIRE);
	return sum_ever(tally, counter) - cleared;
}

/* Workers own their rows, so clearing only notes where they stand. */
void tally_clear(const struct tally *tally)
{
	for (unsigned counter = 0; counter < tally->stride; counter++)
		__atomic_store_n(cell(tally, tally->workers, counter), sum_ever(tally, counter),
		                 __ATOMIC_RELEASE);
}
