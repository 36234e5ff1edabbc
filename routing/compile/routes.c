/* Which table each configured route is for, and whether it may be there. */
#include "routing/compile/scope.h"

static void add_route(const struct scope *scope, GPtrArray *routes, const struct node *route,
                      int family)
{
	struct ip_prefix destination;

	ip_parse(node_value(route), &destination);

	struct ip_prefix network = ip_network(&destination);
	if (memcmp(&network, &destination, sizeof network) != 0)
		report_error(scope->report, route, "the host bits are not zero; write %s",
		             ip_prefix_text(&network).text);
	else if (family != AF_UNSPEC && family != network.family)
		report_error(scope->report, route, "this table holds only %s routes",
		             family == AF_INET ? "IPv4" : "IPv6");
	else
		g_ptr_array_add(routes, (void *)route);
}

static void add_table(const struct scope *scope, GPtrArray *routes, const struct node *table,
                      const char *list)
{
	g_autofree char *prefix = scope_is_default(scope)
	                                  ? g_strdup("")
	                                  : g_strconcat(scope->instance->name, ".", NULL);
	const char *name = node_value(table);
	const char *suffix = g_str_has_prefix(name, prefix) ? name + strlen(prefix) : "";

	if (!g_str_equal(suffix, "inet.0") && !g_str_equal(suffix, "inet6.0")) {
		report_error(scope->report, table,
		             "'%s' takes no routes here; use %sinet.0 or %sinet6.0", name, prefix,
		             prefix);
		return;
	}
	node_foreach(route, table, list)
		add_route(scope, routes, route, g_str_equal(suffix, "inet.0") ? AF_INET : AF_INET6);
}

GPtrArray *scope_routes(const struct scope *scope, const char *list)
{
	const struct node *options = node_get(scope->instance->node, "routing-options");
	GPtrArray *routes = g_ptr_array_new();

	node_foreach(route, options, list)
		add_route(scope, routes, route, AF_UNSPEC);
	node_foreach(table, options, "rib")
		add_table(scope, routes, table, list);
	return routes;
}
