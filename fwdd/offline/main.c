/* savin-explain: `show security explain` with no router running, for `savin check`.
 *
 * It reads {plan, statics, ports, questions} as JSON, with the plan in base64 and each
 * question as the arguments of the RPC. It prints a list of explanations or {error}s.
 *
 * Every port is taken to be present and up. There are the direct, local,
 * next-table and static routes, and none that a protocol would learn. */
#include "common/channel.h"
#include "fwdd/control/snapshot_build.h"
#include "fwdd/explain/forecast.h"
#include "fwdd/show/flow_arguments.h"
#include "fwdd/show/steps.h"
#include "fwdd/worker.h"

static struct rib *routes_of(const struct snapshot *snapshot, const json_t *statics)
{
	struct rib *direct = rib_new(NULL);

	rib_configure(direct, snapshot);
	list_foreach(unit, snapshot->units)
		rib_set_unit(direct, unit->id, unit->id, !unit->disabled);
	rib_publish(direct);

	g_autoptr(json_t) none = json_array();
	struct rib *all = forecast_routes(direct, &(struct forecast_side){snapshot, none},
	                                  &(struct forecast_side){snapshot, statics});
	if (!all)
		return direct;
	rib_free(direct);
	return all;
}

static struct snapshot *snapshot_of(const json_t *input, GError **error)
{
	const json_t *ports = json_object_get(input, "ports");
	g_autofree const char **names = g_new(const char *, json_array_size(ports));
	size_t size;
	void *bytes = g_base64_decode(json_get_string(input, "plan") ?: "", &size);
	g_autoptr(GBytes) plan = g_bytes_new_take(bytes, size);

	for (size_t i = 0; i < json_array_size(ports); i++)
		names[i] = json_string_value(json_array_get(ports, i));
	return snapshot_build(plan,
	                      &(struct chassis){names, json_array_size(ports), .worker_count = 1},
	                      NULL, error);
}

static json_t *explain(const struct snapshot *snapshot, const struct fib *fib, json_t *arguments)
{
	struct request request = {.arguments = arguments};
	struct trial trial = {.snapshot = snapshot, .fib = fib};
	g_autoptr(GError) error = NULL;
	/* With no pipeline, a trial reads only the worker's hash key and its neighbours. */
	static struct worker worker;

	if (!read_question(&(struct answer){&request}, &trial, &error))
		return json_pack("{ss}", "error", error->message);
	worker.options.fib = fib;
	trial_run(&worker, &trial);
	return trial_steps(&trial);
}

int main(void)
{
	g_autoptr(json_t) input = json_loadf(stdin, 0, NULL), answers = json_array();
	g_autoptr(GError) error = NULL;
	struct snapshot *snapshot = snapshot_of(input, &error);
	json_t *question;
	size_t i;

	if (!snapshot) {
		g_printerr("savin-explain: %s\n", error->message);
		return EXIT_FAILURE;
	}

	struct rib *rib = routes_of(snapshot, json_object_get(input, "statics"));
	json_array_foreach(json_object_get(input, "questions"), i, question)
		json_array_append_new(answers, explain(snapshot, rib_fib(rib), question));
	rib_free(rib);
	snapshot_free(snapshot);
	return json_dumpf(answers, stdout, 0) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
