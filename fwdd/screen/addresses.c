#include "fwdd/screen/addresses.h"

#include "fwdd/packet/address.h"

bool is_spoofed(const struct snapshot *snapshot, const struct fib *fib, const struct zone *zone,
                const struct flow_key *key, uint32_t hash)
{
	struct route back;

	if (address_is_link_local(key->family, key_address(key, SOURCE)))
		return false;
	return route_find(snapshot, fib, key->instance, key->family, key_address(key, SOURCE), hash,
	                  &back) != DROP_NONE ||
	       back.hop->kind != HOP_FORWARD || side_of_route(&back).zone != zone;
}

enum screen_check screen_check_catching(const struct snapshot *snapshot, const struct fib *fib,
                                        const struct zone *zone, const struct arrival *arrival)
{
	const uint32_t *limits = zone->screen->limits;
	const struct flow_key *key = &arrival->key;

	if (limits[SCREEN_LAND] && key->protocol == IPPROTO_TCP && is_to_itself(key))
		return SCREEN_LAND;
	if (limits[SCREEN_UNKNOWN_PROTOCOL] && key->protocol >= FIRST_UNKNOWN_PROTOCOL)
		return SCREEN_UNKNOWN_PROTOCOL;
	if (limits[SCREEN_SPOOFING] && is_spoofed(snapshot, fib, zone, key, arrival->hash))
		return SCREEN_SPOOFING;
	return SCREEN_CHECKS;
}
