/* The Prometheus endpoint, in the default instance. */
#include "common/accounts.h"
#include "common/file.h"
#include "common/process.h"
#include "common/service.h"
#include "mgmtd/priv/priv.h"

#define SERVICE "metrics"
/* The plan with which the service was added. */
#define PLAN_FILE "/etc/metrics.json"

static bool add(const json_t *plan, GError **error)
{
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
	const json_t *source;
	size_t i;

	g_strv_builder_add_many(builder, "chpst", "-u", METRICS_USER, PROGRAM_DIR "/savin-metrics",
	                        NULL);
	g_strv_builder_take(builder, g_strdup_printf("%lld", json_get_integer(plan, "port")));
	json_array_foreach(json_object_get(plan, "sources"), i, source)
		g_strv_builder_add(builder, json_string_value(source));

	g_auto(GStrv) argv = g_strv_builder_end(builder);
	return service_add(SERVICE, (const char *const *)argv, error);
}

bool prometheus_apply(const json_t *plan, GError **error)
{
	if (!plan)
		return service_remove(SERVICE, error);

	g_autofree char *old = NULL, *new = json_dumps(plan, JSON_COMPACT);
	g_file_get_contents(PLAN_FILE, &old, NULL, NULL);
	if (g_strcmp0(old, new) != 0 &&
	    !(service_remove(SERVICE, error) && file_write(PLAN_FILE, new, 0600, error)))
		return false;
	return add(plan, error);
}
