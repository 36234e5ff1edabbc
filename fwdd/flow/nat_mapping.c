#include "fwdd/flow/nat_mapping.h"

static void shift(struct flow_key *key, enum end end, ip_number addresses, int ports)
{
	key_set_number(key, end, key_number(key, end) + addresses);
	if (key_has_ports(key))
		key->ports[end] = htons(key_port(key, end) + ports);
}

void map_source(const struct nat_mapping *mapping, struct flow_key *key)
{
	shift(key, SOURCE, mapping->outside.first - mapping->inside.first,
	      mapping->outside_ports.first - mapping->inside_ports.first);
}

/* How far into the rule's own range of destinations this one lies. */
static ip_number place_in_match(const struct nat_rule *rule, const struct flow_key *key)
{
	ip_number destination = key_number(key, DESTINATION);

	list_foreach(address, rule->match.destination.any_of) {
		list_foreach(range, (*address)->ranges) {
			if (range->family == key->family && range->first <= destination &&
			    destination <= range->last)
				return destination - range->first;
		}
	}
	return 0;
}

static void map_to_pool(const struct nat_rule *rule, struct flow_key *key)
{
	const struct nat_pool *pool = rule->pool;

	key_set_number(key, DESTINATION,
	               pool->addresses.items[0].first +
	                       place_in_match(rule, key) % pool->address_count);
	if (!pool->keep_port && key_has_ports(key))
		key->ports[DESTINATION] = htons(pool->ports.first);
}

void map_destination(const struct nat_rule *rule, struct flow_key *key)
{
	const struct instance *instance = NULL;

	if (rule->action == NAT_STATIC) {
		const struct nat_mapping *mapping = rule->mapping;
		shift(key, DESTINATION, mapping->inside.first - mapping->outside.first,
		      mapping->inside_ports.first - mapping->outside_ports.first);
		instance = mapping->instance;
	} else if (rule->action == NAT_POOL) {
		map_to_pool(rule, key);
		instance = rule->pool->instance;
	}
	if (instance)
		key->instance = instance->id;
}
