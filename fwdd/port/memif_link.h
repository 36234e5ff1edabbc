/* The server's side of a memif link: one client at a time, with one ring each way.
 *
 * A thread of the link's own talks to the client and maps its memory. It changes
 * a queue only while it holds that queue's lock, which workers hold for a burst. */
#pragma once

#include "fwdd/port/memif_protocol.h"

#include <glib.h>
#include <rte_spinlock.h>
#include <stdbool.h>

#define MEMIF_REGIONS 16

struct memif_region {
	uint8_t *bytes;
	size_t size; /* 0 if there is no such region */
};

struct memif_queue {
	alignas(RTE_CACHE_LINE_SIZE) rte_spinlock_t lock;
	struct memif_ring *ring; /* NULL without a client */
	uint16_t mask;
	/* The slots from `tail` to `head` are ours. `head` is as last seen. */
	uint16_t tail, head;
	uint16_t told;    /* the tail that the client knows */
	uint16_t fetched; /* the buffers up to here are on their way into the cache */
	int signal;       /* an eventfd */
};

struct memif_link {
	struct memif_queue queues[2]; /* by enum memif_direction */
	struct memif_region regions[MEMIF_REGIONS];
	int listener;
	_Atomic bool connected;
};

/* The link lasts for as long as the process does. */
struct memif_link *memif_link_listen(const char *path, GError **error);
