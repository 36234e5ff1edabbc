#include "fwdd/compile/statics.h"

#include "common/array.h"
#include "fwdd/compile/compiler.h"

static json_t *hop_choice(const char *target, const char *unit, int preference)
{
	struct ip_prefix address;
	bool is_address = ip_parse(target, &address);

	return json_pack("{si ss* ss*}", "preference", preference, "gateway",
	                 is_address ? target : NULL, "unit", is_address ? unit : target);
}

static json_t *choices_of(const struct node *route)
{
	int preference = node_uint(route, "preference metric-value", STATIC_PREFERENCE);
	json_t *choices = json_array();

	if (node_has(route, "discard") || node_has(route, "reject"))
		json_array_append_new(choices,
		                      json_pack("{si ss}", "preference", preference, "action",
		                                node_has(route, "reject") ? "reject" : "discard"));
	node_foreach(hop, route, "next-hop")
		json_array_append_new(choices, hop_choice(node_value(hop), NULL, preference));
	node_foreach(hop, route, "qualified-next-hop")
		json_array_append_new(
			choices, hop_choice(node_value(hop), node_string(hop, "interface", NULL),
		                            node_uint(hop, "preference", preference)));
	return choices;
}

static void add_routes(json_t *routes, const char *instance, const struct node *table)
{
	node_foreach(route, table, "static route")
		if (!node_has(route, "resolve"))
			json_array_append_new(routes, json_pack("{ss ss so}", "instance", instance,
			                                        "prefix", node_value(route),
			                                        "choices", choices_of(route)));
}

json_t *forwarding_statics(const struct network *network)
{
	json_t *routes = json_array();

	array_foreach(const struct network_instance, instance, network->instances) {
		const struct node *options = node_get(instance->node, "routing-options");

		add_routes(routes, instance->name, options);
		node_foreach(rib, options, "rib")
			add_routes(routes, instance->name, rib);
	}
	return routes;
}
