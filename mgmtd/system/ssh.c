/* [edit system services ssh] */
#include "mgmtd/system/plan.h"

json_t *plan_ssh(const struct node *config)
{
	const struct node *ssh = node_get(config, "system services ssh");
	if (!ssh)
		return NULL;

	const char *root_login = node_string(ssh, "root-login", "deny-password");
	return json_pack("{sb sb sb si si si si}", "root_keys", !g_str_equal(root_login, "deny"),
	                 "root_password", g_str_equal(root_login, "allow"), "passwords",
	                 !node_has(ssh, "no-passwords"), "port", node_uint(ssh, "port", 22),
	                 "alive_count", node_uint(ssh, "client-alive-count-max", 3),
	                 "alive_interval", node_uint(ssh, "client-alive-interval", 0), "sessions",
	                 node_uint(ssh, "max-sessions-per-connection", 10));
}
