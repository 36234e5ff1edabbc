/* `vrrp-group`. */
#include "common/array.h"
#include "common/port_name.h"
#include "fwdd/compile/compiler.h"

#define DEFAULT_PRIORITY 100

static uint32_t word_of(const struct ip_prefix *address)
{
	uint32_t word;

	memcpy(&word, address->bytes, sizeof(word));
	return word;
}

static bool is_shared_already(const struct compiler *compiler, const struct unit *unit,
                              uint32_t address)
{
	list_foreach(group, compiler->snapshot->ethernet.vrrp_groups)
		list_foreach(shared, group->addresses)
			if (group->unit == unit && *shared == address)
				return true;
	return false;
}

static void add_address(struct compiler *compiler, struct vrrp_group *group,
                        const struct ip_prefix *own, const struct node *node)
{
	struct ip_prefix subnet = ip_network(own), shared;

	ip_parse(node_value(node), &shared);
	if (!ip_contains(&subnet, &shared))
		report_error(compiler->report, node, "%s is outside the subnet %s",
		             node_value(node), ip_prefix_text(&subnet).text);
	else if (word_of(&shared) == word_of(own))
		report_unsupported(
			compiler->report, node,
			"the shared address must be none of the routers' own; add 'accept-data' "
			"to answer on it");
	else if (is_shared_already(compiler, group->unit, word_of(&shared)))
		report_error(compiler->report, node, "another group has this address");
	else
		*LIST_ADD(group->addresses) = word_of(&shared);
}

static void add_tracks(struct compiler *compiler, struct vrrp_group *group, const struct node *node)
{
	PLAN_RESERVE(compiler->plan, group->tracks, count_entries(node, "track interface"));
	node_foreach(name, node, "track interface") {
		struct vrrp_track *track = LIST_ADD(group->tracks);

		PLAN_LINK(compiler->plan, track->unit, find_unit(compiler, name));
		track->cost = node_uint(name, "priority-cost", 0);
	}
}

static void add_group(struct compiler *compiler, const struct unit *unit,
                      const struct node *address, const struct node *node)
{
	struct ethernet_options *ethernet = &compiler->snapshot->ethernet;
	uint8_t id = g_ascii_strtoull(node_value(node), NULL, 10);
	struct ip_prefix own;

	list_foreach(other, ethernet->vrrp_groups)
		if (other->unit == unit && other->id == id)
			report_error(compiler->report, node, "%s already has this group",
			             unit->name);

	struct vrrp_group *group = LIST_ADD(ethernet->vrrp_groups);
	ip_parse(node_value(address), &own);
	PLAN_LINK(compiler->plan, group->unit, unit);
	group->id = id;
	group->source = word_of(&own);
	group->priority = node_uint(node, "priority", DEFAULT_PRIORITY);
	group->interval = node_uint(node, "advertise-interval", 1);
	group->preempt = node_has(node, "preempt") || !node_has(node, "no-preempt");
	within_limit(compiler, node, count_entries(node, "virtual-address"), MAX_VRRP_ADDRESSES,
	             "addresses");
	PLAN_RESERVE(compiler->plan, group->addresses, count_entries(node, "virtual-address"));
	node_foreach(shared, node, "virtual-address")
		add_address(compiler, group, &own, shared);
	add_tracks(compiler, group, node);
}

void compile_vrrp(struct compiler *compiler)
{
	struct ethernet_options *ethernet = &compiler->snapshot->ethernet;

	PLAN_RESERVE(compiler->plan, ethernet->vrrp_groups, MAX_VRRP_GROUPS);
	array_foreach(const struct network_unit, unit, compiler->network->units)
		node_foreach(address, unit->node, "family inet address")
			node_foreach(group, address, "vrrp-group") {
				if (unit->port->kind != PORT_DATA ||
				    is_tunnel_name(unit->port->name))
					report_error(
						compiler->report, group,
						"VRRP runs on Ethernet data ports, ae and irb");
				else if (within_limit(compiler, group,
				                      ethernet->vrrp_groups.count + 1,
				                      MAX_VRRP_GROUPS, "VRRP groups"))
					add_group(compiler,
					          g_hash_table_lookup(compiler->units, unit->name),
					          address, group);
			}
}
