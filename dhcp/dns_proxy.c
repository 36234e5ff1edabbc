/* `system services dns`: a dnsmasq in each instance that has a unit of the proxy. */
#include "dhcp/daemon.h"

static bool add_units(const struct dhcp_scope *scope, const struct node *proxy, json_t *settings)
{
	node_foreach(name, proxy, "interface") {
		const struct network_unit *unit = network_unit(scope->network, node_value(name));

		if (!unit)
			report_missing_unit(scope->report, name);
		else if (unit->instance == scope->instance)
			add_setting(settings, "interface=%s", unit->linux_name);
	}
	return json_array_size(settings);
}

static void add_domain(const struct dhcp_scope *scope, const struct node *domain, json_t *settings)
{
	const char *name = node_value(domain);

	if (!g_regex_match_simple("^[\\w-]{1,63}(\\.[\\w-]{1,63})*\\.?\\z", name, G_REGEX_RAW, 0) ||
	    !g_str_is_ascii(name)) {
		report_error(scope->report, domain, "a domain is like example.net, or is *");
		return;
	}
	node_foreach(server, domain, "forwarders")
		add_setting(settings, "server=/%s/%s", name, node_value(server));
}

/* The first that there are of the proxy's own, the router's, and the leased ones. */
static GStrv usual_servers(const struct dhcp_scope *scope, const struct node *dns)
{
	const struct node *any = node_entry(dns, "dns-proxy default-domain", "*");
	const struct node *first = node_get(any, "forwarders") ?: node_get(dns, "forwarders") ?: node_get(scope->config, "system name-server");
	g_autoptr(GStrvBuilder) servers = g_strv_builder_new();

	for (const struct node *server = first; server; server = node_next(server))
		g_strv_builder_add(servers, node_value(server));
	if (!first)
		add_leased_name_servers(scope->instance, servers);
	return g_strv_builder_end(servers);
}

void plan_dns_proxy(const struct dhcp_scope *scope)
{
	const struct node *dns = node_get(scope->config, "system services dns");
	const struct node *proxy = node_get(dns, "dns-proxy");
	g_autoptr(json_t) settings = json_array();

	if (!proxy && node_has(dns, "forwarders"))
		report_statement(scope->report, FINDING_INERT, node_get(dns, "forwarders"),
		                 "only 'dns-proxy' answers queries");
	if (!add_units(scope, proxy, settings))
		return;

	g_auto(GStrv) servers = usual_servers(scope, dns);
	for (char **server = servers; *server; server++)
		add_setting(settings, "server=%s", *server);
	node_foreach(domain, proxy, "default-domain")
		if (!g_str_equal(node_value(domain), "*"))
			add_domain(scope, domain, settings);
	node_foreach(host, proxy, "cache")
		add_setting(settings, "host-record=%s,%s", node_value(host),
		            node_string(host, "inet", NULL));
	add_daemon(scope, "dns-proxy", NULL, g_steal_pointer(&settings));
}
