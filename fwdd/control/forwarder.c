#include "fwdd/control/forwarder.h"

#include "common/forwarder_limits.h"
#include "fwdd/control/links.h"
#include "fwdd/control/loop.h"
#include "fwdd/control/snapshot_build.h"
#include "fwdd/host/queues.h"
#include "fwdd/log/courier.h"
#include "fwdd/pipeline.h"
#include "fwdd/port/drivers.h"
#include "fwdd/port/memory.h"
#include "fwdd/port/virtual.h"

#include <rte_rcu_qsbr.h>
#include <semaphore.h>
#include <stdatomic.h>

#define FEWEST_SESSIONS 1024

static struct rte_rcu_qsbr *readers_new(unsigned workers)
{
	struct rte_rcu_qsbr *readers =
		g_aligned_alloc0(1, rte_rcu_qsbr_get_memsize(workers), RTE_CACHE_LINE_SIZE);

	rte_rcu_qsbr_init(readers, workers);
	return readers;
}

/* A quarter of the memory, unless the operator says; never more than half. */
static uint32_t choose_sessions(size_t wanted)
{
	size_t most = machine_memory() / 2 / SESSION_BYTES;

	return CLAMP(wanted ?: most / 2, FEWEST_SESSIONS, MIN(most, MAX_FLOW_SESSIONS));
}

static struct pipeline *make_pipeline(struct forwarder *forwarder, unsigned sessions)
{
	struct pipeline_options options = {
		.workers = forwarder->worker_count,
		.max_sessions = choose_sessions(sessions),
		.pools = &forwarder->pools,
		.ports = &forwarder->ports,
		.fib = rib_fib(forwarder->rib),
		.host = forwarder->host,
	};

	arc4random_buf(&options.secret, sizeof options.secret);
	return pipeline_new(&options);
}

struct forwarder *forwarder_start(const struct forwarder_options *options, GError **error)
{
	struct forwarder *forwarder = g_new0(struct forwarder, 1);

	if (!frames_start(&forwarder->pools, options->devices, options->workers, error))
		return NULL;
	for (unsigned i = 0; options->devices[i]; i++)
		if (!ports_open(&forwarder->ports, options->port_names[i], options->devices[i],
		                &forwarder->pools, options->workers, error))
			return NULL;
	if (options->only_probe)
		return forwarder;
	ports_add_virtual(&forwarder->ports);

	forwarder->worker_count = options->workers;
	forwarder->holds = g_hash_table_new(NULL, NULL);
	forwarder->readers = readers_new(options->workers);
	forwarder->rib = rib_new(forwarder->readers);
	rib_size_for(forwarder->rib, machine_memory());
	forwarder->host = host_queues_new();
	forwarder->pipeline = make_pipeline(forwarder, options->sessions);
	for (unsigned i = 0; i < options->workers; i++)
		forwarder->loops[i] = loop_start(forwarder, i);
	courier_start(forwarder->pipeline, options->workers);
	forwarder->links = links_start(forwarder, error);
	return forwarder->links ? forwarder : NULL;
}

struct errand {
	void (*function)(void *context);
	void *context;
	sem_t done;
};

static gboolean run_errand(void *context)
{
	struct errand *errand = context;

	errand->function(errand->context);
	sem_post(&errand->done);
	return G_SOURCE_REMOVE;
}

void forwarder_control(void (*function)(void *context), void *context)
{
	struct errand errand = {function, context};

	sem_init(&errand.done, false, 0);
	g_idle_add_full(G_PRIORITY_DEFAULT, run_errand, &errand, NULL);
	TEMP_FAILURE_RETRY(sem_wait(&errand.done));
}

/* With holds_lock held. Returns how many there now are. */
static int add_holds(struct forwarder *forwarder, const struct snapshot *snapshot, int count)
{
	count += GPOINTER_TO_INT(g_hash_table_lookup(forwarder->holds, snapshot));
	if (count)
		g_hash_table_insert(forwarder->holds, (void *)snapshot, GINT_TO_POINTER(count));
	else
		g_hash_table_remove(forwarder->holds, snapshot);
	return count;
}

const struct snapshot *forwarder_hold_snapshot(struct forwarder *forwarder)
{
	g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&forwarder->holds_lock);

	if (forwarder->snapshot)
		add_holds(forwarder, forwarder->snapshot, 1);
	return forwarder->snapshot;
}

static gboolean free_snapshot(void *snapshot)
{
	snapshot_free(snapshot);
	return G_SOURCE_REMOVE;
}

void forwarder_release_snapshot(struct forwarder *forwarder, const struct snapshot *snapshot)
{
	g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&forwarder->holds_lock);

	if (snapshot && !add_holds(forwarder, snapshot, -1))
		g_idle_add_full(G_PRIORITY_DEFAULT, free_snapshot, (void *)snapshot, NULL);
}

static void do_nothing(struct worker *worker G_GNUC_UNUSED, void *context G_GNUC_UNUSED)
{
}

void forwarder_swap_snapshot(struct forwarder *forwarder, struct snapshot *snapshot)
{
	g_mutex_lock(&forwarder->holds_lock);
	add_holds(forwarder, snapshot, 1);
	const struct snapshot *old = atomic_exchange(&forwarder->snapshot, snapshot);
	g_mutex_unlock(&forwarder->holds_lock);

	/* A visit runs in a turn that began after it was asked for. */
	for (unsigned i = 0; i < forwarder->worker_count; i++)
		forwarder_visit(forwarder, i, do_nothing, NULL);
	forwarder_release_snapshot(forwarder, old);
}

unsigned forwarder_worker_count(const struct forwarder *forwarder)
{
	return forwarder->worker_count;
}

void forwarder_visit(struct forwarder *forwarder, unsigned worker, worker_visit_fn *visit,
                     void *context)
{
	loop_visit(forwarder->loops[worker], visit, context);
}
