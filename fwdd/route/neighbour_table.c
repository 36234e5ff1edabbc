#include "fwdd/route/neighbour_table.h"

#include "common/ip.h"

#include <stdatomic.h>
#include <string.h>
#include <xxhash.h>

/* Replaced whole when its MAC changes, so that no reader sees half of each. */
struct neighbour {
	struct neighbour *_Atomic next;
	struct neighbour_key key;
	struct rte_ether_addr mac;
	atomic_bool used;
};

struct neighbour_key neighbour_key(unsigned unit, int family, const void *address)
{
	struct neighbour_key key = {unit, family};

	if (family == AF_INET)
		memcpy(key.address, address, 4);
	else
		memcpy(key.address, address, 16);
	return key;
}

static unsigned bucket_of(const struct neighbour_table *table, const struct neighbour_key *key)
{
	return XXH3_64bits_withSeed(key, sizeof *key, table->seed) % NEIGHBOUR_BUCKETS;
}

static struct neighbour *find(const struct neighbour_table *table, const struct neighbour_key *key)
{
	struct neighbour *neighbour = table->buckets[bucket_of(table, key)];

	while (neighbour && memcmp(&neighbour->key, key, sizeof *key) != 0)
		neighbour = neighbour->next;
	return neighbour;
}

bool neighbour_table_use(const struct neighbour_table *table, const struct neighbour_key *key,
                         struct rte_ether_addr *mac)
{
	struct neighbour *neighbour = find(table, key);

	if (!neighbour)
		return false;
	/* Written once only, so that workers go on sharing the cache line. */
	if (!neighbour->used)
		neighbour->used = true;
	*mac = neighbour->mac;
	return true;
}

bool neighbour_table_used(const struct neighbour_table *table, const struct neighbour_key *key)
{
	const struct neighbour *neighbour = find(table, key);

	return neighbour && neighbour->used;
}

bool neighbour_table_set(struct neighbour_table *table, const struct neighbour_key *key,
                         const struct rte_ether_addr *mac, struct reclaimer *reclaimer)
{
	struct neighbour *old = find(table, key);
	if (old && mac && rte_is_same_ether_addr(&old->mac, mac))
		return false;

	struct neighbour *_Atomic *link = &table->buckets[bucket_of(table, key)];
	while (*link != old)
		link = &(*link)->next;

	struct neighbour *successor = old ? old->next : NULL;
	if (mac) {
		struct neighbour fresh = {successor, *key, *mac, old && old->used};
		successor = g_memdup2(&fresh, sizeof fresh);
	}
	*link = successor;
	reclaim_later(reclaimer, old, g_free);
	return old;
}

bool neighbour_table_remove_if(struct neighbour_table *table, neighbour_filter *doomed,
                               void *context, struct reclaimer *reclaimer)
{
	bool removed = false;

	for (unsigned bucket = 0; bucket < NEIGHBOUR_BUCKETS; bucket++)
		for (struct neighbour *next, *one = table->buckets[bucket]; one; one = next) {
			next = one->next;
			if (doomed(&one->key, context))
				removed |= neighbour_table_set(table, &one->key, NULL, reclaimer);
		}
	return removed;
}
