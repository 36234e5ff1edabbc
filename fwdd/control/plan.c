#include "fwdd/control/plan.h"

#include "common/error.h"
#include "common/paths.h"
#include "fwdd/control/links.h"
#include "fwdd/control/snapshot_build.h"

#define SAVED_PLAN FWDD_INPUT_DIR "/plan"

struct snapshot *plan_build(const struct forwarder *forwarder, GBytes *plan,
                            const struct snapshot *previous, GError **error)
{
	const char *names[MAX_PORTS];

	for (unsigned i = 0; i < forwarder->ports.count; i++)
		names[i] = forwarder->ports.port[i]->name;
	return snapshot_build(
		plan, &(struct chassis){names, forwarder->ports.count, forwarder->worker_count},
		previous, error);
}

static bool save(GBytes *plan, GError **error)
{
	return g_file_set_contents_full(SAVED_PLAN, g_bytes_get_data(plan, NULL),
	                                g_bytes_get_size(plan), G_FILE_SET_CONTENTS_CONSISTENT,
	                                0600, error);
}

static bool apply(struct forwarder *forwarder, GBytes *plan, bool saved, GError **error)
{
	struct snapshot *snapshot = plan_build(forwarder, plan, forwarder->snapshot, error);

	if (!snapshot)
		return false;
	/* Saved first, so that a restart can never bring back what a commit has closed. */
	if (!links_configure_ports(forwarder->links, snapshot, error) ||
	    (!saved && !save(plan, error))) {
		snapshot_free(snapshot);
		return false;
	}
	rib_configure(forwarder->rib, snapshot);
	rib_publish(forwarder->rib);
	forwarder_swap_snapshot(forwarder, snapshot);
	return links_attach(forwarder->links, error);
}

void plan_restore(struct forwarder *forwarder)
{
	g_autoptr(GError) error = NULL;
	char *bytes;
	size_t size;

	if (!g_file_get_contents(SAVED_PLAN, &bytes, &size, NULL))
		return;

	g_autoptr(GBytes) plan = g_bytes_new_take(bytes, size);
	if (!apply(forwarder, plan, true, &error))
		g_message("the last configuration is not wholly in force: %s", error->message);
}

struct apply_job {
	struct forwarder *forwarder;
	GBytes *plan;
	GError **error;
	bool applied;
};

static void apply_requested(void *context)
{
	struct apply_job *job = context;

	job->applied = apply(job->forwarder, job->plan, false, job->error);
}

static bool run_apply(struct request *request, GError **error)
{
	g_autoptr(GBytes) plan = channel_receive_body(request->channel, request->arguments, error);
	if (!plan)
		return false;

	struct apply_job job = {request->forwarder, plan, error};
	forwarder_control(apply_requested, &job);
	return job.applied;
}

const struct request_handler plan_requests[] = {
	{"apply", run_apply},
	{0},
};
