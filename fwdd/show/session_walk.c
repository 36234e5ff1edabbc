#include "fwdd/show/session_walk.h"

#include "fwdd/explain/foresee.h"

#define STEPS_IN_VISIT 1024

struct visit {
	const struct session_walk *walk;
	const struct fib *routes;
	struct worker *worker;
	uint32_t cursor;
	bool more;
	unsigned count;
	struct session_report chosen[STEPS_IN_VISIT];
};

static bool consider(const struct session_report *session, void *context)
{
	struct visit *visit = context;
	const struct session_walk *walk = visit->walk;

	if (walk->chooses && !walk->chooses(session, walk->context))
		return false;
	enum close_reason cut =
		walk->cut_by ? foresee_close(visit->worker, session, walk->cut_by, visit->routes)
			     : CLOSE_NONE;
	if (walk->cut_by && cut == CLOSE_NONE)
		return false;
	visit->chosen[visit->count] = *session;
	visit->chosen[visit->count++].cut_reason = cut;
	return walk->close;
}

static void visit_some(struct worker *worker, void *context)
{
	struct visit *visit = context;

	visit->worker = worker;
	visit->count = 0;
	visit->more =
		worker_visit_sessions(worker, &visit->cursor, STEPS_IN_VISIT, consider, visit);
}

uint64_t walk_sessions(struct answer *answer, const struct session_walk *walk)
{
	struct forwarder *forwarder = answer->request->forwarder;
	g_autofree struct visit *visit = g_new(struct visit, 1);
	uint64_t total = 0;

	visit->walk = walk;
	visit->routes = answer->routes;
	for (unsigned worker = 0; worker < forwarder_worker_count(forwarder); worker++) {
		visit->cursor = 0;
		for (visit->more = true; visit->more && !answer->abandoned;) {
			forwarder_visit(forwarder, worker, visit_some, visit);
			total += visit->count;
			for (unsigned i = 0; walk->take && i < visit->count; i++)
				walk->take(&visit->chosen[i], walk->context);
		}
	}
	return total;
}

static void add_counters(struct worker *worker, void *context)
{
	const uint64_t *own = (const uint64_t *)worker_counters(worker);
	uint64_t *sums = context;

	for (size_t i = 0; i < sizeof(struct worker_counters) / sizeof(*own); i++)
		sums[i] += own[i];
}

struct worker_counters sum_counters(const struct answer *answer)
{
	struct forwarder *forwarder = answer->request->forwarder;
	struct worker_counters sums = {0};

	for (unsigned worker = 0; worker < forwarder_worker_count(forwarder); worker++)
		forwarder_visit(forwarder, worker, add_counters, &sums);
	return sums;
}
