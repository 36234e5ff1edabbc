/* The units of the data ports and of lo0. */
#include "common/array.h"
#include "fwdd/compile/compiler.h"

static void add_unit(struct compiler *compiler, const struct network_unit *source)
{
	struct plan *plan = compiler->plan;
	struct unit *unit = LIST_ADD(compiler->snapshot->units);

	unit->vlan_id = source->vlan_id;
	unit->mtu = source->mtu;
	unit->inet = source->inet;
	unit->inet6 = source->inet6;
	unit->iso = source->iso;
	unit->mpls = source->mpls;
	unit->loopback = source->port->kind == PORT_LOOPBACK;
	unit->disabled = source->disabled;
	PLAN_TEXT(plan, unit->name, source->name);
	PLAN_TEXT(plan, unit->port_name, source->port->name);
	PLAN_TEXT(plan, unit->linux_name, source->linux_name);
	PLAN_LINK(plan, unit->instance,
	          g_hash_table_lookup(compiler->instances, source->instance->name));

	PLAN_RESERVE(plan, unit->addresses, source->addresses->len);
	array_foreach(const struct ip_prefix, address, source->addresses)
		*LIST_ADD(unit->addresses) = *address;
	g_hash_table_insert(compiler->units, (char *)unit->name, unit);
}

void compile_units(struct compiler *compiler)
{
	const GPtrArray *sources = compiler->network->units;

	within_limit(compiler, node_get(compiler->config, "interfaces"), sources->len, MAX_UNITS,
	             "units");
	PLAN_RESERVE(compiler->plan, compiler->snapshot->units, sources->len);
	array_foreach(const struct network_unit, source, sources)
		if (source->port->kind != PORT_MANAGEMENT)
			add_unit(compiler, source);
}
