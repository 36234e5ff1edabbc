/* The addresses that NAT translates to, and those that a unit answers for. */
#include "fwdd/compile/nat.h"
#include "fwdd/compile/ranges.h"

#define MAX_POOL_ADDRESSES (1U << 24)
#define USUAL_PORTS ((struct port_range){1024, 63487})

static struct nat_pool *add_pool(struct compiler *compiler, const char *kind,
                                 const struct node *node)
{
	struct plan *plan = compiler->plan;
	struct nat_pool *pool = LIST_ADD(compiler->snapshot->nat.pools);

	PLAN_TEXT(plan, pool->name, node_value(node));
	PLAN_LINK(plan, pool->path, plan_printf(plan, "%s pool %s", kind, pool->name));
	g_hash_table_insert(compiler->compiled, (void *)node, pool);
	return pool;
}

static void set_addresses(struct compiler *compiler, const struct node *node, struct nat_pool *pool,
                          const GArray *ranges)
{
	PLAN_FILL(compiler->plan, pool->addresses, ranges);
	list_foreach(range, pool->addresses) {
		if (range->family != pool->addresses.items[0].family) {
			report_error(compiler->report, node,
			             "the pool has IPv4 and IPv6 addresses; make a pool for each");
			return;
		}
		if (range->last - range->first >= MAX_POOL_ADDRESSES - pool->address_count) {
			report_error(compiler->report, node,
			             "the pool has more than %u addresses; make it smaller",
			             MAX_POOL_ADDRESSES);
			return;
		}
		pool->address_count += range->last - range->first + 1;
	}
}

static void read_ranges(struct compiler *compiler, const struct node *parent, GArray *ranges)
{
	node_foreach(address, parent, "address")
		ranges_add(ranges,
		           range_between(compiler, address, node_get(address, "to ipaddr")));
	ranges_merge(ranges);
}

static void add_source_pool(struct compiler *compiler, const struct node *node, bool persistent)
{
	struct nat_pool *pool = add_pool(compiler, "source", node);
	const struct node *range = node_get(node, "port range");
	g_autoptr(GArray) ranges = ranges_new();

	read_ranges(compiler, node, ranges);
	set_addresses(compiler, node, pool, ranges);
	pool->source = true;
	pool->keep_port = node_has(node, "port no-translation");
	pool->ports =
		range ? read_port_range(compiler, range, node_get(range, "low")) : USUAL_PORTS;

	const char *pooling = node_string(node, "address-pooling", pool->keep_port ? "paired" : "");
	pool->paired = g_str_equal(pooling, "paired") || persistent;
}

static void add_destination_pool(struct compiler *compiler, const struct node *node)
{
	struct nat_pool *pool = add_pool(compiler, "destination", node);
	const struct node *address = node_get(node, "address");
	const struct node *instance = node_get(node, "routing-instance ri-name");
	g_autoptr(GArray) ranges = ranges_new();

	ranges_add(ranges, range_between(compiler, node_get(address, "ipaddr"),
	                                 node_get(address, "to ipaddr")));
	set_addresses(compiler, node, pool, ranges);
	pool->ports.first = pool->ports.last = node_uint(address, "port", 0);
	pool->keep_port = !pool->ports.first;
	if (instance)
		PLAN_LINK(compiler->plan, pool->instance, find_instance(compiler, instance));
}

void compile_nat_pools(struct compiler *compiler, const struct node *nat)
{
	unsigned count = count_entries(nat, "source pool") + count_entries(nat, "destination pool");
	bool persistent = node_has(nat, "source address-persistent");

	within_limit(compiler, nat, count, MAX_NAT_POOLS, "pools");
	PLAN_RESERVE(compiler->plan, compiler->snapshot->nat.pools, count);
	node_foreach(pool, nat, "source pool")
		add_source_pool(compiler, pool, persistent);
	node_foreach(pool, nat, "destination pool")
		add_destination_pool(compiler, pool);
}

static void add_proxied(struct compiler *compiler, const struct node *entry, int family)
{
	struct unit *unit = find_unit(compiler, entry);
	g_autoptr(GArray) ranges = ranges_new();

	node_foreach(address, entry, "address")
		if (range_of_prefix(node_value(address)).family != family)
			report_error(compiler->report, address,
			             "%s is of the other family; move it to %s",
			             node_value(address),
			             family == AF_INET ? "proxy-ndp" : "proxy-arp");
	if (!unit)
		return;
	if (unit->loopback)
		report_error(compiler->report, entry,
		             "%s has no link to answer on; name the unit that faces the askers",
		             unit->name);
	g_array_append_vals(ranges, unit->proxied.items, unit->proxied.count);
	read_ranges(compiler, entry, ranges);
	PLAN_FILL(compiler->plan, unit->proxied, ranges);
}

void compile_nat_proxies(struct compiler *compiler, const struct node *nat)
{
	node_foreach(entry, nat, "proxy-arp interface")
		add_proxied(compiler, entry, AF_INET);
	node_foreach(entry, nat, "proxy-ndp interface")
		add_proxied(compiler, entry, AF_INET6);
}
