#include "fwdd/show/answer.h"

#include "common/error.h"
#include "fwdd/control/plan.h"
#include "fwdd/control/snapshot_build.h"
#include "fwdd/explain/forecast.h"

struct forecasting {
	const struct answer *answer;
	struct rib *routes;
};

static void make_forecast(void *context)
{
	struct forecasting *job = context;
	const struct answer *answer = job->answer;
	const json_t *arguments = answer->request->arguments;

	job->routes = forecast_routes(
		answer->request->forwarder->rib,
		&(struct forecast_side){answer->snapshot, json_object_get(arguments, "statics")},
		&(struct forecast_side){answer->candidate,
	                                json_object_get(arguments, "candidate-statics")});
}

static bool run_with_candidate(struct answer *answer,
                               bool (*run)(struct answer *answer, GError **error), GError **error)
{
	size_t size;
	void *bytes = g_base64_decode(answer_argument(answer, "plan"), &size);
	g_autoptr(GBytes) plan = g_bytes_new_take(bytes, size);
	struct snapshot *candidate =
		plan_build(answer->request->forwarder, plan, answer->snapshot, error);

	struct forecasting forecasting = {answer};

	if (!candidate)
		return false;
	answer->candidate = candidate;
	forwarder_control(make_forecast, &forecasting);
	if (forecasting.routes)
		answer->routes = rib_fib(forecasting.routes);

	bool succeeded = run(answer, error);
	g_clear_pointer(&forecasting.routes, rib_free);
	snapshot_free(candidate);
	return succeeded;
}

bool answer_with(struct request *request, bool (*run)(struct answer *answer, GError **error),
                 GError **error)
{
	struct answer answer = {request, forwarder_hold_snapshot(request->forwarder),
	                        .routes = rib_fib(request->forwarder->rib)};

	if (!answer.snapshot)
		return fail(error, "the forwarder has no configuration yet; try again shortly");
	bool succeeded = answer_argument(&answer, "plan") ? run_with_candidate(&answer, run, error)
	                                                  : run(&answer, error);
	forwarder_release_snapshot(request->forwarder, answer.snapshot);
	return succeeded;
}

static void send_row(struct answer *answer, json_t *row)
{
	if (!channel_send(answer->request->channel, row))
		answer->abandoned = true;
}

void answer_open(struct answer *answer, const char *element)
{
	send_row(answer, json_pack("{ss}", "open", element));
}

void answer_close(struct answer *answer)
{
	send_row(answer, json_pack("{sb}", "close", true));
}

void answer_flush(struct answer *answer)
{
	send_row(answer, json_pack("{sb}", "flush", true));
}

void answer_write(struct answer *answer, const char *element, json_t *value)
{
	send_row(answer, json_pack("{s{so}}", "write", element, value));
}

const char *answer_argument(const struct answer *answer, const char *name)
{
	return json_get_string(answer->request->arguments, name);
}

bool answer_selects(const struct answer *answer, const char *name, const char *value)
{
	const char *wanted = answer_argument(answer, name);
	return !wanted || g_strcmp0(wanted, value) == 0;
}

bool answer_zone(const struct answer *answer, const char *name, const struct zone **zone,
                 GError **error)
{
	const char *text = answer_argument(answer, name);

	*zone = snapshot_zone_named(answer_subject(answer), text);
	return *zone || !text ||
	       fail(error, "there is no zone '%s'; 'show security zones terse' lists them", text);
}
