/* How the router looks up names. */
#include "mgmtd/system/plan.h"
#include "network/lease.h"

#include <resolv.h>

static void add_hosts(json_t *hosts, const struct node *host, const char *family)
{
	node_foreach(address, host, family) {
		json_t *names = plan_values(host, "alias");

		json_array_insert_new(names, 0, json_string(node_value(host)));
		json_array_append_new(hosts, json_pack("{ss so}", "address", node_value(address),
		                                       "names", names));
	}
}

/* Those that are configured come first. */
static json_t *plan_servers(const struct node *system, const struct network_instance *instance)
{
	json_t *servers = plan_values(system, "name-server");
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

	add_leased_name_servers(instance, builder);
	g_auto(GStrv) leased = g_strv_builder_end(builder);
	for (char **server = leased; *server; server++)
		json_array_append_new(servers, json_string(*server));
	return servers;
}

json_t *plan_names(const struct node *config, const struct network *network, struct report *report)
{
	const struct node *system = node_get(config, "system");
	const struct network_instance *instance = NULL;
	json_t *search = plan_values(system, "domain-search"), *hosts = json_array();
	unsigned count = 0;

	if (node_has(system, "domain-name"))
		json_array_insert_new(search, 0,
		                      json_string(node_string(system, "domain-name", NULL)));
	node_foreach(server, system, "name-server") {
		plan_client_instance(network, server, &instance, report);
		if (++count > MAXNS)
			report_statement(report, FINDING_INERT, server,
			                 "only the first %d name servers are asked", MAXNS);
	}
	node_foreach(host, system, "static-host-mapping host") {
		add_hosts(hosts, host, "inet");
		add_hosts(hosts, host, "inet6");
	}
	instance = instance ?: network_management_instance(network);
	return json_pack("{so so ss so}", "search", search, "servers",
	                 plan_servers(system, instance), "instance", instance->linux_name, "hosts",
	                 hosts);
}
