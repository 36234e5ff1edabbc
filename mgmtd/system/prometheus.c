/* [edit system services prometheus] */
#include "mgmtd/system/plan.h"

#define DEFAULT_PORT 9100

json_t *plan_prometheus(const struct node *config, struct report *report)
{
	const struct node *prometheus = node_get(config, "system services prometheus");
	if (!prometheus)
		return NULL;

	unsigned port = node_uint(prometheus, "port", DEFAULT_PORT);
	if (port == node_uint(config, "system services ssh port", 0) ||
	    port == node_uint(config, "system services netconf ssh port", 0))
		report_error(report, prometheus, "SSH listens on port %u; choose another", port);

	json_t *sources = json_array();
	node_foreach(source, prometheus, "allowed-sources")
		json_array_append_new(sources, json_string(node_value(source)));
	return json_pack("{si so}", "port", port, "sources", sources);
}
