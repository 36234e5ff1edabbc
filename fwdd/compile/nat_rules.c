/* Source, destination and static NAT rules. */
#include "fwdd/compile/addresses.h"
#include "fwdd/compile/nat.h"
#include "fwdd/compile/ranges.h"

static bool has_family(const struct address_match *side, int family)
{
	list_foreach(address, side->any_of) {
		if (family == AF_INET && (*address)->wildcards.count)
			return true;
		list_foreach(range, (*address)->ranges)
			if (range->family == family)
				return true;
	}
	return false;
}

static void check_family(struct compiler *compiler, const struct node *place,
                         const struct match *match, int family)
{
	if (!has_family(&match->source, family) || !has_family(&match->destination, family))
		report_error(compiler->report, place,
		             "the rule matches no %s address, and Savin does not translate between "
		             "families; use one family throughout",
		             family == AF_INET ? "IPv4" : "IPv6");
}

/* `action` is the rule's `source-nat` or `destination-nat`. */
static void read_pool(struct compiler *compiler, const struct node *action, const char *pools,
                      struct nat_rule *rule)
{
	const struct node *name = node_get(action, "pool pool-name");

	if (node_has(action, "off") || !name)
		return;
	const struct nat_pool *pool = g_hash_table_lookup(
		compiler->compiled, node_entry(compiler->config, pools, node_value(name)));
	rule->action = NAT_POOL;
	PLAN_LINK(compiler->plan, rule->pool, pool);
	if (pool)
		check_family(compiler, name, &rule->match, pool->addresses.items[0].family);
}

void compile_source_rule(struct compiler *compiler, const struct node *node, struct nat_rule *rule)
{
	const struct node *match = node_get(node, "match");
	const struct node *action = node_get(node, "then source-nat");

	compile_nat_addresses(compiler, match, "source", &rule->match.source);
	compile_nat_addresses(compiler, match, "destination", &rule->match.destination);
	compile_nat_services(compiler, match, &rule->match.applications);
	if (node_has(action, "interface"))
		rule->action = NAT_INTERFACE;
	read_pool(compiler, action, "security nat source pool", rule);
}

void compile_destination_rule(struct compiler *compiler, const struct node *node,
                              struct nat_rule *rule)
{
	const struct node *match = node_get(node, "match");

	compile_nat_addresses(compiler, match, "source", &rule->match.source);
	set_one_address(compiler, &rule->match.destination,
	                compile_nat_destination(compiler, match));
	compile_nat_services(compiler, match, &rule->match.applications);
	read_pool(compiler, node_get(node, "then destination-nat"), "security nat destination pool",
	          rule);
}

static bool is_one_range(const struct address *address)
{
	return address->ranges.count == 1 && !address->wildcards.count;
}

static bool map_addresses(struct compiler *compiler, const struct node *target,
                          const struct address *outside, const struct address *inside,
                          struct nat_mapping *mapping)
{
	if (is_one_range(outside) && is_one_range(inside)) {
		range_store(&mapping->outside, outside->ranges.items[0]);
		range_store(&mapping->inside, inside->ranges.items[0]);
		if (mapping->outside.family == mapping->inside.family &&
		    mapping->outside.last - mapping->outside.first ==
		            mapping->inside.last - mapping->inside.first)
			return true;
	}
	report_error(
		compiler->report, target,
		"%s does not map one to one onto %s; use two prefixes of one family and length",
		outside->name, inside->name);
	return false;
}

/* Gives `ports` the range of `node`, or all ports for NULL. The array is empty then. */
static GArray *read_mapped_ports(struct compiler *compiler, const struct node *node,
                                 struct port_range *ports)
{
	GArray *ranges = g_array_new(false, false, sizeof(struct port_range));

	*ports = node ? read_port_range(compiler, node, node_get(node, "low")) : ALL_PORTS;
	return node ? g_array_append_val(ranges, *ports) : ranges;
}

static void map_ports(struct compiler *compiler, const struct node *match,
                      const struct node *target, struct nat_rule *rule, struct nat_mapping *mapping,
                      struct match *reverse)
{
	g_autoptr(GArray) peers = read_port_list(compiler, match, "source-port");
	g_autoptr(GArray) outside = read_mapped_ports(compiler, node_get(match, "destination-port"),
	                                              &mapping->outside_ports);
	g_autoptr(GArray) inside = read_mapped_ports(compiler, node_get(target, "mapped-port"),
	                                             &mapping->inside_ports);

	if (mapping->outside_ports.last - mapping->outside_ports.first !=
	    mapping->inside_ports.last - mapping->inside_ports.first)
		report_error(
			compiler->report, target,
			"destination-port and mapped-port differ in size; give both, or neither");
	set_service_mix(compiler, &rule->match.applications, NULL, peers, outside);
	set_service_mix(compiler, &reverse->applications, NULL, inside, peers);
}

static const struct address *inside_address(struct compiler *compiler, const struct node *action)
{
	const struct node *name = node_get(action, "prefix-name addr-prefix-name");
	const char *prefix = node_string(action, "prefix addr-prefix", NULL);

	if (name)
		return find_address(compiler, NULL, name);
	return prefix ? address_of_range(compiler, prefix, range_of_prefix(prefix)) : NULL;
}

void compile_static_rule(struct compiler *compiler, const struct node *node, struct nat_rule *rule)
{
	struct plan *plan = compiler->plan;
	const struct node *match = node_get(node, "match");
	const struct node *action = node_get(node, "then static-nat");
	const struct node *target = node_get(action, "prefix") ?: node_get(action, "prefix-name");
	const struct node *instance = node_get(target, "routing-instance");
	const struct address *outside = compile_nat_destination(compiler, match);
	const struct address *inside = inside_address(compiler, action);
	struct nat_mapping *mapping = PLAN_NEW(plan, struct nat_mapping);
	struct nat_reverse *reverse = LIST_ADD(compiler->snapshot->nat.reverses);

	rule->action = NAT_STATIC;
	PLAN_LINK(plan, rule->mapping, mapping);
	PLAN_LINK(plan, reverse->rule, rule);
	compile_nat_addresses(compiler, match, "source", &rule->match.source);
	set_one_address(compiler, &rule->match.destination, outside);
	set_one_address(compiler, &reverse->match.source, inside);
	PLAN_SHARE(plan, reverse->match.destination.any_of, rule->match.source.any_of);

	map_ports(compiler, match, target, rule, mapping, &reverse->match);
	if (outside && inside && map_addresses(compiler, target, outside, inside, mapping))
		check_family(compiler, target, &rule->match, mapping->inside.family);
	if (instance)
		PLAN_LINK(plan, mapping->instance, find_instance(compiler, instance));
}
