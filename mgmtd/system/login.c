/* [edit system login], beyond its accounts. */
#include "mgmtd/login/class.h"
#include "mgmtd/system/plan.h"

static json_t *plan_denied_sources(const struct node *login)
{
	json_t *sources = json_array();

	node_foreach(source, login, "deny-sources address") {
		struct ip_prefix prefix;

		ip_parse(node_value(source), &prefix);
		prefix = ip_network(&prefix);
		json_array_append_new(sources, json_string(ip_prefix_text(&prefix).text));
	}
	return sources;
}

json_t *plan_login(const struct node *config, struct report *report)
{
	const struct node *login = node_get(config, "system login");
	const struct node *retry = node_get(login, "retry-options");

	login_classes_check(config, report);
	return json_pack("{ss* so so si si si si si si}", "message",
	                 node_string(login, "message", NULL), "denied_sources",
	                 plan_denied_sources(login), "connection_limits",
	                 plan_connection_limits(config), "tries",
	                 node_uint(retry, "tries-before-disconnect", retry ? 3 : 0),
	                 "backoff_threshold", node_uint(retry, "backoff-threshold", 2),
	                 "backoff_seconds", node_uint(retry, "backoff-factor", retry ? 5 : 0),
	                 "minimum_seconds", node_uint(retry, "minimum-time", 0), "maximum_seconds",
	                 node_uint(retry, "maximum-time", 120), "lockout_minutes",
	                 node_uint(retry, "lockout-period", 0));
}
