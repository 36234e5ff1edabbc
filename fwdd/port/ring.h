/* A ring that many threads fill and one empties.
 *
 * Linux may preempt a worker at any point. In DPDK's usual ring, each producer waits for the one
 * before it, and two that share a core then pass one burst for each time slice, for as long as
 * the load lasts. With relaxed tail synchronisation, none waits its turn. */
#pragma once

#include <glib.h>
#include <rte_ring.h>

/* Free it with g_aligned_free. */
static inline struct rte_ring *ring_new(unsigned count, unsigned item_size)
{
	struct rte_ring *ring = g_aligned_alloc(1, rte_ring_get_memsize_elem(item_size, count),
	                                        alignof(struct rte_ring));

	rte_ring_init(ring, "", count, RING_F_MP_RTS_ENQ | RING_F_SC_DEQ);
	return ring;
}
