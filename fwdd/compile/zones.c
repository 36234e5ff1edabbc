/* `security zones`: which zone each unit and each VRF is in. */
#include "fwdd/compile/backend.h"
#include "fwdd/compile/host_inbound.h"

static struct zone *add_zone(struct compiler *compiler, const char *name)
{
	struct zone *zone = LIST_ADD(compiler->snapshot->zones);

	PLAN_TEXT(compiler->plan, zone->name, name);
	g_hash_table_insert(compiler->zones, (char *)zone->name, zone);
	return zone;
}

/* The list of `member`, if it has one, replaces the zone's. */
static void join(struct compiler *compiler, struct unit *unit, const struct zone *zone,
                 const struct node *member, const struct host_inbound *of_zone)
{
	const struct node *own = node_get(member, "host-inbound-traffic");
	const struct host_inbound *inbound = own ? compile_host_inbound(compiler, own) : of_zone;

	unit->own_host_inbound = own;
	PLAN_LINK(compiler->plan, unit->zone, zone);
	PLAN_SHARE(compiler->plan, unit->host_inbound.allowed, inbound->allowed);
	PLAN_SHARE(compiler->plan, unit->host_inbound.excepted, inbound->excepted);
}

static void add_units(struct compiler *compiler, const struct zone *zone, const struct node *node)
{
	const struct host_inbound *inbound =
		compile_host_inbound(compiler, node_get(node, "host-inbound-traffic"));

	node_foreach(member, node, "interfaces") {
		if (g_str_equal(node_value(member), "all"))
			continue;
		struct unit *unit = find_unit(compiler, member);
		if (unit && unit->zone)
			report_error(compiler->report, member,
			             "%s is already in zone %s; keep it in one zone", unit->name,
			             unit->zone->name);
		else if (unit)
			join(compiler, unit, zone, member, inbound);
	}
}

static void add_vrf(struct compiler *compiler, const struct zone *zone, const struct node *name)
{
	struct instance *instance = find_instance(compiler, name);

	if (instance && !instance->table_label)
		report_error(compiler->report, name,
		             "%s is not of instance-type vrf; put its units in the zone instead",
		             instance->name);
	else if (instance && instance->zone)
		report_error(compiler->report, name,
		             "%s is already in zone %s; keep it in one zone", instance->name,
		             instance->zone->name);
	else if (instance)
		PLAN_LINK(compiler->plan, instance->zone, zone);
}

static void read_zone(struct compiler *compiler, const struct node *node)
{
	bool has_units = node_has(node, "interfaces"), has_vrfs = node_has(node, "vrf");

	if (g_str_equal(node_value(node), JUNOS_HOST)) {
		if (has_units || has_vrfs || node_has(node, "host-inbound-traffic") ||
		    node_has(node, "screen"))
			report_error(compiler->report, node,
			             JUNOS_HOST
			             " is the router itself; give this zone another name");
		return;
	}
	if (has_units && has_vrfs)
		report_error(compiler->report, node_get(node, "vrf"),
		             "a zone holds either interfaces or VRFs; move the VRF to a zone of "
		             "its own");

	struct zone *zone = add_zone(compiler, node_value(node));
	zone->tcp_rst = node_has(node, "tcp-rst");
	PLAN_LINK(compiler->plan, zone->screen,
	          g_hash_table_lookup(compiler->screens, node_string(node, "screen", "")));
	add_units(compiler, zone, node);
	node_foreach(name, node, "vrf")
		add_vrf(compiler, zone, name);
}

static void add_remaining_units(struct compiler *compiler, const struct node *node,
                                const struct node *all)
{
	const struct zone *zone = g_hash_table_lookup(compiler->zones, node_value(node));
	const struct host_inbound *inbound =
		compile_host_inbound(compiler, node_get(node, "host-inbound-traffic"));

	list_foreach(unit, compiler->snapshot->units)
		if (!unit->zone)
			join(compiler, unit, zone, all, inbound);
}

static void place_all_interfaces(struct compiler *compiler, const struct node *zones)
{
	const struct node *owner = NULL;

	node_foreach(node, zones, "security-zone") {
		const struct node *all = node_entry(node, "interfaces", "all");
		if (all && owner)
			report_error(
				compiler->report, all,
				"zone %s has all interfaces already; name the units of this one",
				node_value(owner));
		else if (all)
			add_remaining_units(compiler, owner = node, all);
	}
}

void compile_zones(struct compiler *compiler)
{
	const struct node *zones = node_get(compiler->config, "security zones");
	unsigned count = count_entries(zones, "security-zone");

	if (!count && forwarding_is_firewall(compiler->config))
		report_warning(compiler->report, node_get(compiler->config, "security"),
		               "the firewall has no zones, so nothing passes; "
		               "add zones, or delete this stanza to make a plain router");
	within_limit(compiler, zones, count, MAX_ZONES, "zones");
	compile_host_services(compiler);
	PLAN_RESERVE(compiler->plan, compiler->snapshot->zones, count + 1);
	node_foreach(node, zones, "security-zone")
		read_zone(compiler, node);
	PLAN_LINK(compiler->plan, compiler->snapshot->junos_host, add_zone(compiler, JUNOS_HOST));
	place_all_interfaces(compiler, zones);
}
