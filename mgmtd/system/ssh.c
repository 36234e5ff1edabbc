/* [edit system services ssh], and the NETCONF that sshd serves too */
#include "mgmtd/system/plan.h"

#define NETCONF_PORT 830
/* A client that vanishes without a word must not keep the configuration locked. */
#define NETCONF_ALIVE_SECONDS 30

static json_t *plan_netconf(const struct node *netconf)
{
	if (!netconf)
		return NULL;
	return json_pack("{si si si}", "port", node_uint(netconf, "port", NETCONF_PORT),
	                 "alive_count", node_uint(netconf, "client-alive-count-max", 3),
	                 "alive_interval",
	                 node_uint(netconf, "client-alive-interval", NETCONF_ALIVE_SECONDS));
}

json_t *plan_ssh(const struct node *config)
{
	const struct node *ssh = node_get(config, "system services ssh");
	const struct node *netconf = node_get(config, "system services netconf ssh");
	if (!ssh && !netconf)
		return NULL;

	const char *root_login = node_string(ssh, "root-login", "deny-password");
	return json_pack(
		"{sb sb sb si si si si so*}", "root_keys", !g_str_equal(root_login, "deny"),
		"root_password", g_str_equal(root_login, "allow"), "passwords",
		!node_has(ssh, "no-passwords"), "port", ssh ? node_uint(ssh, "port", 22) : 0,
		"alive_count", node_uint(ssh, "client-alive-count-max", 3), "alive_interval",
		node_uint(ssh, "client-alive-interval", 0), "sessions",
		node_uint(ssh, "max-sessions-per-connection", 10), "netconf",
		plan_netconf(netconf));
}
