/* DPDK's runtime, and the buffers that hold frames.
 *
 * Most frames are small, so jumbo frames have a smaller pool of their own. Any
 * thread may allocate and free. */
#pragma once

#include <glib.h>
#include <rte_mbuf.h>

struct frame_pools {
	struct rte_mempool *standard; /* for up to RTE_MBUF_DEFAULT_DATAROOM bytes */
	struct rte_mempool *jumbo;    /* for up to PORT_MAX_FRAME */
};

/* Starts DPDK, once in a process: with no hugepages, shared files or pinning. `devices`
 * are those that will be opened, ending with NULL; the PCI bus is left alone if none is on it. */
bool frames_start(struct frame_pools *pools, char *const *devices, unsigned workers,
                  GError **error);

/* An empty mbuf with room for `size` bytes after its headroom, or NULL. */
static inline struct rte_mbuf *frame_new(const struct frame_pools *pools, unsigned size)
{
	return rte_pktmbuf_alloc(size <= RTE_MBUF_DEFAULT_DATAROOM ? pools->standard
	                                                           : pools->jumbo);
}

/* Frees whole frames. If all are standard and unshared, they go straight back to their pool. */
static inline void frames_free(const struct frame_pools *pools, struct rte_mbuf **frames,
                               unsigned count)
{
	uintptr_t others = 0;

	for (unsigned i = 0; i < count; i++)
		others |= ((uintptr_t)frames[i]->pool ^ (uintptr_t)pools->standard) |
		          (frames[i]->refcnt - 1) | !RTE_MBUF_DIRECT(frames[i]);
	if (likely(!others))
		rte_mempool_put_bulk(pools->standard, (void **)frames, count);
	else
		rte_pktmbuf_free_bulk(frames, count);
}
