#include "mgmtd/system/plan.h"

json_t *plan_values(const struct node *parent, const char *path)
{
	json_t *values = json_array();

	node_foreach(entry, parent, path)
		json_array_append_new(values, json_string(node_value(entry)));
	return values;
}

void plan_client_instance(const struct network *network, const struct node *server,
                          const struct network_instance **instance, struct report *report)
{
	const struct network_instance *own =
		network_named_instance(network, node_get(server, "routing-instance"), report);

	if (*instance && own != *instance)
		report_unsupported(
			report, server,
			"these must all be in one routing instance, and the first is in %s",
			(*instance)->name);
	*instance = *instance ?: own;
}
