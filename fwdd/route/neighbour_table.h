/* The MAC address of each resolved neighbour, for one writer and any number of readers. */
#pragma once

#include "fwdd/route/reclaim.h"

#include <rte_ether.h>
#include <stdbool.h>

#define NEIGHBOUR_BUCKETS 16384

/* Unused bytes are zero, so that keys compare as bytes. */
struct neighbour_key {
	uint16_t unit;
	uint16_t family;
	uint8_t address[16];
};

struct neighbour_table {
	uint64_t seed;
	struct neighbour *_Atomic buckets[NEIGHBOUR_BUCKETS];
};

struct neighbour_key neighbour_key(unsigned unit, int family, const void *address);

/* Marks the neighbour as one that traffic is sent to. */
bool neighbour_table_use(const struct neighbour_table *table, const struct neighbour_key *key,
                         struct rte_ether_addr *mac);
bool neighbour_table_used(const struct neighbour_table *table, const struct neighbour_key *key);

/* `mac` is NULL to remove it. These return whether a MAC that it gave out is now wrong. */
bool neighbour_table_set(struct neighbour_table *table, const struct neighbour_key *key,
                         const struct rte_ether_addr *mac, struct reclaimer *reclaimer);
typedef bool neighbour_filter(const struct neighbour_key *key, void *context);
bool neighbour_table_remove_if(struct neighbour_table *table, neighbour_filter *doomed,
                               void *context, struct reclaimer *reclaimer);
