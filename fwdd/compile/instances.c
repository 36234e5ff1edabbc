/* Routing instances, their VRF groups and their `next-table` routes. */
#include "common/array.h"
#include "fwdd/compile/compiler.h"

static void add_instance(struct compiler *compiler, const struct network_instance *source)
{
	struct instance *instance = LIST_ADD(compiler->snapshot->instances);

	PLAN_TEXT(compiler->plan, instance->name, source->name);
	PLAN_TEXT(compiler->plan, instance->linux_name, source->linux_name);
	instance->table_label = source->table_label;
	g_hash_table_insert(compiler->instances, (char *)instance->name, instance);
}

static void add_vrf_group(struct compiler *compiler, const struct node *node)
{
	struct vrf_group *group = PLAN_NEW(compiler->plan, struct vrf_group);

	PLAN_TEXT(compiler->plan, group->name, node_value(node));
	g_hash_table_insert(compiler->vrf_groups, (char *)group->name, group);
	node_foreach(name, node, "vrf") {
		struct instance *instance = find_instance(compiler, name);

		if (instance && instance->group)
			report_error(compiler->report, name,
			             "%s is already in vrf-group %s; keep it in one group",
			             instance->name, instance->group->name);
		else if (instance)
			PLAN_LINK(compiler->plan, instance->group, group);
	}
}

void compile_vrf_group_list(struct compiler *compiler, const struct node *parent, const char *path,
                            member_list *groups)
{
	PLAN_RESERVE(compiler->plan, *groups, count_entries(parent, path));
	node_foreach(name, parent, path)
		PLAN_ADD_LINK(compiler->plan, *groups,
		              g_hash_table_lookup(compiler->vrf_groups, node_value(name)));
}

/* The instance whose table of this family is "inet.0", "NAME.inet6.0" or the like. */
static const struct instance *table_owner(struct compiler *compiler, const char *table, int family)
{
	const char *suffix = family == AF_INET ? ".inet.0" : ".inet6.0";

	if (g_str_equal(table, suffix + 1))
		return &compiler->snapshot->instances.items[0];
	if (!g_str_has_suffix(table, suffix))
		return NULL;
	g_autofree char *name = g_strndup(table, strlen(table) - strlen(suffix));
	return g_hash_table_lookup(compiler->instances, name);
}

static void add_next_table(struct compiler *compiler, struct instance *instance,
                           const struct node *route)
{
	const struct node *table = node_get(route, "next-table");
	struct ip_prefix prefix;

	if (!ip_parse(node_value(route), &prefix))
		return;
	const struct instance *next = table_owner(compiler, node_value(table), prefix.family);
	if (!next || next == instance) {
		const char *family = prefix.family == AF_INET ? "inet" : "inet6";
		report_error(compiler->report, table,
		             "'%s' is not another instance's table; use %s.0 or INSTANCE.%s.0",
		             node_value(table), family, family);
		return;
	}
	struct next_table *entry = LIST_ADD(instance->next_tables);
	entry->prefix = ip_network(&prefix);
	entry->preference = node_uint(route, "preference metric-value", STATIC_PREFERENCE);
	PLAN_LINK(compiler->plan, entry->instance, next);
}

static void add_next_tables(struct compiler *compiler, struct instance *instance,
                            const struct node *options)
{
	g_autoptr(GPtrArray) routes = g_ptr_array_new();

	node_foreach(route, options, "static route")
		if (node_has(route, "next-table"))
			g_ptr_array_add(routes, (void *)route);
	node_foreach(rib, options, "rib")
		node_foreach(route, rib, "static route")
			if (node_has(route, "next-table"))
				g_ptr_array_add(routes, (void *)route);

	PLAN_RESERVE(compiler->plan, instance->next_tables, routes->len);
	array_foreach(const struct node, route, routes)
		add_next_table(compiler, instance, route);
}

void compile_instances(struct compiler *compiler)
{
	const GPtrArray *sources = compiler->network->instances;

	PLAN_RESERVE(compiler->plan, compiler->snapshot->instances, sources->len);
	array_foreach(const struct network_instance, source, sources)
		add_instance(compiler, source);
	array_foreach(const struct network_instance, source, sources)
		add_next_tables(compiler, g_hash_table_lookup(compiler->instances, source->name),
		                node_get(source->node, "routing-options"));
	node_foreach(group, compiler->config, "security l3vpn vrf-group")
		add_vrf_group(compiler, group);
}
