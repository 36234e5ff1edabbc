/* The port on which each station of each VLAN was last heard.
 *
 * Any worker finds and refreshes entries at any time. All else needs the lock of
 * struct ethernet. A reader that races with a change may get a wrong port, so it
 * must check that the port is in its VLAN. */
#pragma once

#include "fwdd/snapshot/ethernet.h"
#include "fwdd/snapshot/slots.h"

#include <rte_ether.h>
#include <stdatomic.h>

#define MAC_TABLE_SIZE (4 * MAX_MAC_ADDRESSES)
/* An entry lies within this many places of its hash. */
#define MAC_WINDOW 8

struct mac_entry {
	_Atomic uint64_t station; /* 0 if the entry is free */
	_Atomic uint32_t heard_at;
	_Atomic uint8_t slot;
};

struct mac_table {
	_Atomic uint32_t count, count_of[PORT_SLOTS];
	_Atomic uint64_t refused[PORT_SLOTS]; /* frames whose source a limit kept out */
	_Atomic uint32_t quiet_until[PORT_SLOTS];
	uint32_t aged_at;
	struct mac_entry entries[MAC_TABLE_SIZE + MAC_WINDOW];
};

#define STATION_VLAN_SHIFT 48

/* An address within a VLAN, as one word. */
static inline uint64_t station_of(const struct rte_ether_addr *mac, unsigned vlan_id)
{
	uint64_t bytes = 0;

	memcpy(&bytes, mac, sizeof(*mac));
	return le64toh(bytes) | (uint64_t)vlan_id << STATION_VLAN_SHIFT;
}

static inline unsigned station_vlan(uint64_t station)
{
	return station >> STATION_VLAN_SHIFT;
}

static inline struct rte_ether_addr station_mac(uint64_t station)
{
	struct rte_ether_addr mac;

	memcpy(&mac, &(uint64_t){htole64(station)}, sizeof(mac));
	return mac;
}

static inline struct mac_entry *mac_find(struct mac_table *table, uint64_t station, uint64_t hash)
{
	struct mac_entry *entry = &table->entries[hash % MAC_TABLE_SIZE];

	for (unsigned i = 0; i < MAC_WINDOW; i++, entry++)
		if (entry->station == station)
			return entry;
	return NULL;
}

/* Adds the station or moves it. Returns false if its window is full. */
bool mac_learn(struct mac_table *table, uint64_t station, uint64_t hash, unsigned slot,
               uint32_t now);

typedef bool mac_test_fn(const struct mac_entry *entry, const void *context);
void mac_forget_if(struct mac_table *table, mac_test_fn *doomed, const void *context);
void mac_forget_ports(struct mac_table *table, port_set ports);
