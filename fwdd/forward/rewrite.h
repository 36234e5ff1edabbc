/* The header that takes a packet to one neighbour: MACs, VLAN tag and labels.
 *
 * Many flows share few neighbours, so a wing holds only the index of its rewrite,
 * and the rewrites in use stay in the first-level cache. All of them are
 * forgotten together, when the worker's generation moves on. */
#pragma once

#include "fwdd/packet/labels.h"
#include "fwdd/route/fib.h"
#include "fwdd/snapshot/snapshot.h"

#include <stdalign.h>

struct worker;

#define REWRITE_ROOM 88
/* Enough for a tag and three labels. Copying this much is two moves. */
#define REWRITE_SHORT 32

struct rewrite {
	alignas(RTE_CACHE_LINE_SIZE) const struct next_hop *hop; /* compared, never followed */
	uint8_t neighbour[16];
	uint8_t neighbour_family;
	uint8_t payload; /* AF_INET, AF_INET6 or AF_MPLS */
	uint16_t next;   /* in the cache's chain */

	/* It ends where the array does, and its labels have no TTL or class. */
	uint8_t header[REWRITE_ROOM];
	uint8_t length;
	uint8_t label_count;
	bool resolved; /* otherwise the destination MAC is missing */
	uint16_t port;
	enum unit_id unit;
	uint16_t mtu; /* of the payload */
};

struct rewrite_cache {
	struct rewrite *entries; /* the first is unused */
	uint16_t *chains;
	unsigned count;
};

void rewrites_init(struct rewrite_cache *cache);
void rewrites_release(struct rewrite_cache *cache);
void rewrites_forget(struct rewrite_cache *cache);

/* For a hop that has passed hop_check(). `destination` is used if the hop has no
 * gateway. A full cache starts a new generation, so the result lasts only until
 * the next call. */
struct rewrite *rewrite_for(struct worker *worker, const struct next_hop *hop, int payload,
                            const uint8_t *destination);

/* Fills in the destination MAC, if the neighbour has been learned by now. That
 * moves no generation on, so that a scan of a subnet disturbs no other flow. */
bool rewrite_resolve(const struct worker *worker, struct rewrite *rewrite);

/* The same as rewrite_for() outside the cache, for a hop that is not the FIB's. */
void rewrite_build(const struct worker *worker, struct rewrite *rewrite, const struct next_hop *hop,
                   int payload, const uint8_t *destination);
