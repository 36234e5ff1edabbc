#include "routing/compile/scope.h"

#include "common/netns.h"

#define STATIC_PREFERENCE 5

struct static_route {
	const struct node *node;
	struct ip_prefix destination;
	unsigned preference;
};

static void add_path(const struct scope *scope, const struct static_route *route, const char *path)
{
	stanza_add(scope_vrf(scope), "%s route %s %s %u",
	           route->destination.family == AF_INET ? "ip" : "ipv6",
	           ip_prefix_text(&route->destination).text, path, route->preference);
}

/* The unit with the longest subnet that holds `gateway`, or else one that may lease such. */
static const struct network_unit *unit_towards(const struct network_instance *instance,
                                               const struct ip_prefix *gateway)
{
	const struct network_unit *best = NULL;
	int longest = -1;

	array_foreach(const struct network_unit, unit, instance->units) {
		if (unit->dhcp && gateway->family == AF_INET && !best)
			best = unit;
		array_foreach(const struct ip_prefix, address, unit->addresses) {
			struct ip_prefix subnet = ip_network(address);
			if (unit->port->kind != PORT_LOOPBACK && subnet.length > longest &&
			    ip_contains(&subnet, gateway)) {
				best = unit;
				longest = subnet.length;
			}
		}
	}
	return best;
}

static const struct network_unit *named_unit(const struct scope *scope, const struct node *name)
{
	const struct network_unit *unit = network_unit(scope->network, node_value(name));

	if (unit && unit->instance == scope->instance)
		return unit;
	report_error(scope->report, name,
	             "'%s' is neither an address nor a unit of this routing instance",
	             node_value(name));
	return NULL;
}

/* FRR would reach a bare gateway through any route. Junos does that only under
 * `resolve`, so otherwise the gateway is tied to its unit. */
static void add_gateway(const struct scope *scope, const struct static_route *route,
                        const struct node *hop, const struct ip_prefix *gateway,
                        const struct node *interface)
{
	const struct network_unit *unit =
		interface ? named_unit(scope, interface) : unit_towards(scope->instance, gateway);
	struct ip_text address = ip_address_text(gateway->family, gateway->bytes);

	if (node_has(route->node, "resolve") && !interface) {
		add_path(scope, route, address.text);
	} else if (unit) {
		g_autofree char *path = g_strjoin(" ", address.text, unit->linux_name, NULL);
		add_path(scope, route, path);
	} else if (!interface) {
		report_warning(
			scope->report, hop,
			"%s is on no subnet of this routing instance, so it is not used; add "
			"'resolve' to reach it through another route",
			address.text);
	}
}

static void add_next_hop(const struct scope *scope, const struct static_route *route,
                         const struct node *hop, const struct node *interface)
{
	struct ip_prefix gateway;

	if (!ip_parse(node_value(hop), &gateway) || strchr(node_value(hop), '/')) {
		const struct network_unit *unit = named_unit(scope, hop);
		if (unit)
			add_path(scope, route, unit->linux_name);
	} else if (gateway.family != route->destination.family) {
		report_error(scope->report, hop,
		             "the next hop must be an %s address, like the route",
		             route->destination.family == AF_INET ? "IPv4" : "IPv6");
	} else {
		add_gateway(scope, route, hop, &gateway, interface);
	}
}

static unsigned count_paths(const struct node *route)
{
	return node_has(route, "next-hop") + node_has(route, "qualified-next-hop") +
	       node_has(route, "discard") + node_has(route, "reject") +
	       node_has(route, "next-table");
}

static bool check_route(const struct scope *scope, const struct static_route *route, int family)
{
	struct ip_prefix network = ip_network(&route->destination);

	if (memcmp(&network, &route->destination, sizeof network) != 0)
		report_error(scope->report, route->node, "the host bits are not zero; write %s",
		             ip_prefix_text(&network).text);
	else if (family != AF_UNSPEC && family != network.family)
		report_error(scope->report, route->node, "this table holds only %s routes",
		             family == AF_INET ? "IPv4" : "IPv6");
	else if (count_paths(route->node) == 0)
		report_error(scope->report, route->node,
		             "the route leads nowhere; add next-hop, discard or reject");
	else
		return true;
	return false;
}

static void compile_route(const struct scope *scope, const struct node *node, int family)
{
	struct static_route route = {
		.node = node,
		.preference = node_uint(node, "preference metric-value", STATIC_PREFERENCE),
	};

	ip_parse(node_value(node), &route.destination);
	if (!check_route(scope, &route, family))
		return;
	if (node_has(node, "discard"))
		add_path(scope, &route, "blackhole");
	if (node_has(node, "reject"))
		add_path(scope, &route, "reject");
	/* Only fwdd can follow it, but FRR must weigh and export it. */
	if (node_has(node, "next-table"))
		add_path(scope, &route, HOST_TUNNEL);
	node_foreach(hop, node, "next-hop")
		add_next_hop(scope, &route, hop, NULL);
	node_foreach(hop, node, "qualified-next-hop") {
		struct static_route qualified = route;
		qualified.preference = node_uint(hop, "preference", route.preference);
		add_next_hop(scope, &qualified, hop, node_get(hop, "interface"));
	}
}

static void compile_table(const struct scope *scope, const struct node *table)
{
	g_autofree char *prefix = scope_is_default(scope)
	                                  ? g_strdup("")
	                                  : g_strconcat(scope->instance->name, ".", NULL);
	const char *name = node_value(table);
	const char *suffix = g_str_has_prefix(name, prefix) ? name + strlen(prefix) : "";

	if (!g_str_equal(suffix, "inet.0") && !g_str_equal(suffix, "inet6.0")) {
		report_error(scope->report, table,
		             "'%s' takes no static routes here; use %sinet.0 or %sinet6.0", name,
		             prefix, prefix);
		return;
	}
	node_foreach(route, table, "static route")
		compile_route(scope, route, g_str_equal(suffix, "inet.0") ? AF_INET : AF_INET6);
}

void compile_static_routes(const struct scope *scope)
{
	node_foreach(route, scope->instance->node, "routing-options static route")
		compile_route(scope, route, AF_UNSPEC);
	node_foreach(table, scope->instance->node, "routing-options rib")
		compile_table(scope, table);
}
