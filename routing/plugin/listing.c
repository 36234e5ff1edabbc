#include "routing/plugin/prelude.h"

#include "lib/command.h"
#include "lib/json.h"
#include "routing/plugin/listing.h"
#include "routing/plugin/rib.h"
#include "zebra/zebra_vrf.h"

#define PAGE_SIZE_IN_PREFIXES 256

static json_object *describe_labels(const struct mpls_label_stack *stack)
{
	json_object *labels = json_object_new_array();

	for (unsigned i = 0; i < stack->num_labels; i++)
		if (stack->label[i] != MPLS_LABEL_IMPLICIT_NULL)
			json_object_array_add(labels, json_object_new_int64(stack->label[i]));
	return labels;
}

static json_object *describe_hop(const struct nexthop *nexthop, const struct feed_hop *hop)
{
	json_object *object = json_object_new_object();

	if (nexthop->type == NEXTHOP_TYPE_BLACKHOLE) {
		json_object_string_add(object, "drop",
		                       nexthop->bh_type == BLACKHOLE_REJECT ? "Reject" : "Discard");
		return object;
	}
	json_object_string_add(object, "vrf", hop->instance);
	json_object_string_add(object, "interface", ifindex2ifname(hop->ifindex, nexthop->vrf_id));
	if (hop->gateway_family)
		json_object_string_addf(object, "gateway",
		                        hop->gateway_family == AF_INET ? "%pI4" : "%pI6",
		                        hop->gateway);
	if (nexthop->nh_label)
		json_object_object_add(object, "labels", describe_labels(nexthop->nh_label));
	return object;
}

static json_object *describe_route(const struct route_entry *route)
{
	json_object *object = json_object_new_object(), *hops = json_object_new_array();
	struct nexthop *nexthop;
	struct feed_hop hop;

	json_object_string_add(object, "protocol", zebra_route_string(route->type));
	json_object_boolean_add(object, "selected", CHECK_FLAG(route->flags, ZEBRA_FLAG_SELECTED));
	json_object_int_add(object, "distance", route->distance);
	json_object_int_add(object, "metric", route->metric);
	json_object_int_add(object, "age", monotime(NULL) - route->uptime);
	json_object_object_add(object, "hops", hops);
	for (ALL_NEXTHOPS(route->nhe->nhg, nexthop))
		if (rib_read_hop(nexthop, &hop))
			json_object_array_add(hops, describe_hop(nexthop, &hop));
	return object;
}

static void list_node(json_object *page, struct route_node *node)
{
	json_object *object = json_object_new_object(), *routes = json_object_new_array();
	struct route_entry *route;

	RNODE_FOREACH_RE(node, route)
	if (!CHECK_FLAG(route->status, ROUTE_ENTRY_REMOVED))
		json_object_array_add(routes, describe_route(route));
	json_object_string_addf(object, "prefix", "%pFX", &node->p);
	json_object_object_add(object, "routes", routes);
	json_object_array_add(page, object);
}

static bool has_routes(struct route_node *node)
{
	return node->info && re_list_first(&rib_dest_from_rnode(node)->routes);
}

static void list_within(json_object *page, struct route_table *table, const struct prefix *within,
                        const struct prefix *after)
{
	struct route_node *node = after ? route_table_get_next(table, after)
	                                : route_node_lookup(table, within)
	                                          ?: route_table_get_next(table, within);

	for (; node && prefix_match(within, &node->p) &&
	       json_object_array_length(page) < PAGE_SIZE_IN_PREFIXES;
	     node = route_next(node))
		if (has_routes(node))
			list_node(page, node);
	if (node)
		route_unlock_node(node);
}

static void list_match(json_object *page, struct route_table *table, const struct prefix *address)
{
	struct route_node *match = route_node_match(table, address), *node = match;

	while (node && !has_routes(node))
		node = node->parent;
	if (node)
		list_node(page, node);
	if (match)
		route_unlock_node(match);
}

DEFUN_HIDDEN(show_savin_routes, show_savin_routes_command,
             "show savin routes WORD <within|matching> WORD [after WORD]",
             SHOW_STR
             "Savin\nRoutes\nVRF\nAll in a prefix\nThe longest match\nPrefix\nResume\nPrefix\n")
{
	const struct vrf *vrf = vrf_lookup_by_name(argv[3]->arg);
	const struct zebra_vrf *zvrf = vrf ? vrf->info : NULL;
	bool resuming = argc > 7;
	struct prefix prefix, after;

	if (!str2prefix(argv[5]->arg, &prefix) || prefix.family == AF_ETHERNET ||
	    (resuming && (!str2prefix(argv[7]->arg, &after) || after.family != prefix.family)))
		return CMD_ERR_NO_MATCH;

	struct route_table *table =
		zvrf ? zvrf->table[family2afi(prefix.family)][SAFI_UNICAST] : NULL;
	json_object *page = json_object_new_array();
	if (table && strmatch(argv[4]->text, "within"))
		list_within(page, table, &prefix, resuming ? &after : NULL);
	else if (table && !resuming)
		list_match(page, table, &prefix);
	return vty_json_no_pretty(vty, page);
}

void listing_install_command(void)
{
	install_element(VIEW_NODE, &show_savin_routes_command);
}
