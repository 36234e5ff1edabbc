#include "fwdd/compile/compiler.h"

#include "fwdd/compile/ethernet.h"

#define MAX_SET_DEPTH 64

struct unit *find_unit(struct compiler *compiler, const struct node *name)
{
	const char *text = node_value(name);
	struct unit *unit = g_hash_table_lookup(compiler->units, text);

	if (unit)
		return unit;
	const struct ethernet_port *port = find_ethernet_port(compiler, text);
	if (port && port->switching.enabled)
		report_error(compiler->report, name,
		             "%s is switched; name the unit of irb that routes for its VLAN", text);
	else if (network_unit(compiler->network, text))
		report_error(compiler->report, name,
		             "%s is for management only, and stands outside the firewall; delete "
		             "it here",
		             text);
	else
		report_missing_unit(compiler->report, name);
	return NULL;
}

struct instance *find_instance(struct compiler *compiler, const struct node *name)
{
	const char *text = node_value(name);
	struct instance *instance = g_hash_table_lookup(compiler->instances, text);

	if (instance)
		return instance;
	if (g_str_equal(text, "default"))
		return &compiler->snapshot->instances.items[0];
	report_error(compiler->report, name,
	             "'%s' is not defined; add it under [edit routing-instances]", text);
	return NULL;
}

struct zone *find_zone(struct compiler *compiler, const struct node *place, const char *name)
{
	struct zone *zone = g_hash_table_lookup(compiler->zones, name);

	if (!zone)
		report_error(compiler->report, place,
		             "zone '%s' is not defined; add it under [edit security zones]", name);
	return zone;
}

unsigned count_entries(const struct node *parent, const char *path)
{
	unsigned count = 0;

	node_foreach(entry, parent, path)
		count++;
	return count;
}

bool within_limit(struct compiler *compiler, const struct node *place, unsigned count,
                  unsigned limit, const char *things)
{
	if (count > limit)
		report_error(compiler->report, place,
		             "%u %s are more than the limit of %u; delete some", count, things,
		             limit);
	return count <= limit;
}

bool enter_set(struct compiler *compiler, const struct node *set)
{
	const char *problem = NULL;

	if (g_ptr_array_find(compiler->open_sets, set, NULL))
		problem = "is a member of itself; take it out of the sets that it holds";
	else if (compiler->open_sets->len == MAX_SET_DEPTH)
		problem =
			"is nested more than " G_STRINGIFY(MAX_SET_DEPTH) " deep; use fewer levels";
	else if (plan_is_full(compiler->plan))
		problem = "makes the sets too large to flatten; nest fewer large sets in others";

	if (problem)
		report_error(compiler->report, set, "'%s' %s", node_value(set), problem);
	else
		g_ptr_array_add(compiler->open_sets, (void *)set);
	return !problem;
}

void leave_set(struct compiler *compiler)
{
	g_ptr_array_remove_index(compiler->open_sets, compiler->open_sets->len - 1);
}
