/* The translations that follow from a rule alone, with nothing to allocate. */
#pragma once

#include "fwdd/packet/key.h"
#include "fwdd/snapshot/snapshot.h"

/* By a static or destination rule that matches the key. It may move the key to
 * another instance. */
void map_destination(const struct nat_rule *rule, struct flow_key *key);

/* By a static rule that matches the key in reverse. */
void map_source(const struct nat_mapping *mapping, struct flow_key *key);

static inline ip_number key_number(const struct flow_key *key, enum end end)
{
	return ip_number_of(key->family, key_address(key, end));
}

static inline void key_set_number(struct flow_key *key, enum end end, ip_number number)
{
	uint8_t address[16];

	ip_number_store(key->family, number, address);
	key_set_address(key, end, address);
}
