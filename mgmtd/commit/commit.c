/* The commit sequence. */
#include "common/error.h"
#include "mgmtd/commit/state.h"
#include "mgmtd/login/audit.h"
#include "schema/merge.h"

/* Long enough for an operator's commit to get its turn between two tries. */
#define RETRY_SECONDS 3

static bool report_failure(struct report *report, const GError *error)
{
	report_error(report, NULL, "%s", error->message);
	return false;
}

static struct commit_plan *check(struct committer *committer, const struct tree *tree,
                                 struct report *report)
{
	return commit_plan_new_for(committer->backends, tree, committer->status.plan, report);
}

void apply_head(struct committer *committer)
{
	g_autoptr(GError) error = NULL;

	if (!commit_plan_apply_all(committer->status.plan, &error)) {
		g_message("the committed configuration is not in force; trying again: %s",
		          error->message);
		committer->retry_uptime = instant_now().uptime + RETRY_SECONDS;
	}
	state_set_applied(committer, error);
}

static bool apply(struct committer *committer, const struct commit_plan *plan, bool full,
                  GError **error)
{
	return committer->applied && !full
	               ? commit_plan_apply_changes(plan, committer->status.plan, error)
	               : commit_plan_apply_all(plan, error);
}

void committer_listen(struct committer *committer, commit_listener_fn *listener, void *context)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&committer->commit_lock);

	committer->listener = listener;
	committer->listener_context = context;
}

static bool promote(struct committer *committer, struct tree *tree, struct commit_plan *plan,
                    gint64 confirm_seconds, GError **error)
{
	struct deadline deadline = deadline_after(confirm_seconds, instant_now());

	if (!store_promote(committer->store, plan->rollbacks, &deadline, error))
		return false;
	committer->scheduled_time = 0;
	g_clear_pointer(&committer->invalid_head, g_free);
	state_set_head(committer, tree, plan);
	state_set_deadline(committer, deadline);
	state_set_applied(committer, NULL);
	if (committer->listener)
		committer->listener(plan, committer->listener_context);
	return true;
}

static void undo(struct committer *committer, const GError *cause, struct report *report)
{
	g_message("a commit failed: %s", cause->message);
	report_failure(report, cause);
	apply_head(committer);
	if (!committer->applied)
		report_warning(report, NULL,
		               "the previous configuration is not fully back in force, and will be "
		               "applied until it is: %s",
		               committer->status.fault);
}

bool commit_tree(struct committer *committer, struct tree *tree, struct revision revision,
                 bool full, struct report *report)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(commit_plan_t) plan = check(committer, tree, report);
	if (!plan)
		return false;

	revision.text = plan->text;
	revision.time = time(NULL);
	if (!store_stage(committer->store, &revision, &error))
		return report_failure(report, error);
	if (!apply(committer, plan, full, &error) ||
	    !promote(committer, tree, plan,
	             revision.confirm_seconds ?: revision.confirm_minutes * 60L, &error)) {
		undo(committer, error, report);
		return false;
	}
	audit_commit(revision.user, revision.client, revision.log);
	return true;
}

static bool confirm(struct committer *committer, GError **error)
{
	if (committer->status.deadline.seconds && !store_confirm(committer->store, error))
		return false;
	state_set_deadline(committer, (struct deadline){0});
	return true;
}

static bool schedule(struct committer *committer, const struct revision *revision, GError **error)
{
	if (!store_set_aside(committer->store, ASIDE_SCHEDULED, revision, error))
		return false;
	committer->scheduled_time = revision->time;
	return true;
}

/* The revision's time is when to commit it, or 0 for never. */
static bool check_for_later(struct committer *committer, const struct tree *tree,
                            struct revision revision, struct report *report)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(commit_plan_t) plan = check(committer, tree, report);

	if (!plan)
		return false;
	revision.text = plan->text;
	if (!confirm(committer, &error) ||
	    (revision.time && !schedule(committer, &revision, &error)))
		return report_failure(report, error);
	return true;
}

static struct tree *merge_with_head(const struct change *change, const struct tree *head,
                                    struct report *report)
{
	if (change->base == head)
		return tree_ref(change->tree);
	return tree_merge(change->base, change->tree, head, report);
}

bool committer_commit(struct committer *committer, const struct change *change,
                      const struct commit_options *options, struct report *report)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&committer->commit_lock);
	struct revision revision = {options->check_only ? 0 : options->at,
	                            options->user,
	                            options->client,
	                            options->log,
	                            options->confirm_minutes,
	                            .confirm_seconds = options->confirm_seconds};

	/* The scheduled configuration would silently undo this one. */
	if (committer->scheduled_time && !options->check_only) {
		report_error(report, NULL,
		             "another commit is pending; 'clear system commit' cancels it");
		return false;
	}
	g_autoptr(tree_t) tree = merge_with_head(change, committer->status.head, report);
	if (!tree)
		return false;
	return options->check_only || options->at
	               ? check_for_later(committer, tree, revision, report)
	               : commit_tree(committer, tree, revision, options->full, report);
}

bool committer_cancel_scheduled(struct committer *committer, GError **error)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&committer->commit_lock);

	if (!committer->scheduled_time)
		return fail(error, "no commit is scheduled");
	if (!store_set_aside(committer->store, ASIDE_SCHEDULED, NULL, error))
		return false;
	committer->scheduled_time = 0;
	return true;
}
