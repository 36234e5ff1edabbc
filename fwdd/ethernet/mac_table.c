#include "fwdd/ethernet/mac_table.h"

bool mac_learn(struct mac_table *table, uint64_t station, uint64_t hash, unsigned slot,
               uint32_t now)
{
	struct mac_entry *entry = mac_find(table, station, hash) ?: mac_find(table, 0, hash);

	if (!entry)
		return false;
	if (entry->station)
		table->count_of[entry->slot]--;
	else
		table->count++;
	table->count_of[slot]++;
	entry->slot = slot;
	entry->heard_at = now;
	entry->station = station;
	return true;
}

void mac_forget_if(struct mac_table *table, mac_test_fn *doomed, const void *context)
{
	for (unsigned i = 0, left = table->count; left; i++) {
		struct mac_entry *entry = &table->entries[i];

		if (!entry->station)
			continue;
		left--;
		if (doomed(entry, context)) {
			entry->station = 0;
			table->count_of[entry->slot]--;
			table->count--;
		}
	}
}

static bool is_on(const struct mac_entry *entry, const void *ports)
{
	return *(const port_set *)ports & port_bit(entry->slot);
}

void mac_forget_ports(struct mac_table *table, port_set ports)
{
	slot_foreach(slot, ports)
		if (table->count_of[slot]) {
			mac_forget_if(table, is_on, &ports);
			return;
		}
}
