#include "fwdd/worker.h"

#include "fwdd/alg/alg.h"
#include "fwdd/ethernet/ethernet.h"
#include "fwdd/filter/packet_log.h"
#include "fwdd/flow/nat_addresses.h"
#include "fwdd/forward/reassembly.h"
#include "fwdd/forward/steer.h"
#include "fwdd/monitor/watch.h"
#include "fwdd/port/memory.h"
#include "fwdd/screen/screen.h"

#include <xxhash.h>

static struct worker *worker_new(struct pipeline *pipeline, const struct pipeline_options *options,
                                 unsigned index)
{
	struct worker *worker = g_aligned_alloc0(1, sizeof(*worker), alignof(struct worker));

	worker->index = index;
	worker->pipeline = pipeline;
	worker->options = *options;
	worker->generation = 1;
	for (unsigned i = 0; i < RTE_DIM(worker->secret.words); i++)
		worker->secret.words[i] = XXH3_64bits_withSeed(&i, sizeof(i), options->secret);
	sessions_init(&worker->sessions, (options->max_sessions + index) / options->workers,
	              &worker->secret);
	rewrites_init(&worker->rewrites);
	worker->unit_traffic = g_new0(struct unit_traffic, UNIT_ID_LIMIT);
	worker->reassembly = reassembly_new();
	worker->alg_states = alg_states_new(worker->sessions.capacity);
	worker->handoffs = handoffs_new();
	worker->journal = journal_new(&pipeline->journal_bell);
	worker->logged_policies = g_new0(struct event_name, POLICY_ID_LIMIT);
	worker->packet_log = g_new0(struct packet_log, 1);
	doorbell_open(&worker->doorbell);
	return worker;
}

static void worker_free(struct worker *worker)
{
	doorbell_close(&worker->doorbell);
	g_free(worker->logged_policies);
	g_free(worker->packet_log);
	journal_free(worker->journal);
	handoffs_free(worker->handoffs);
	alg_states_free(worker->alg_states);
	reassembly_free(worker->reassembly);
	g_free(worker->unit_traffic);
	rewrites_release(&worker->rewrites);
	sessions_release(&worker->sessions);
	g_aligned_free(worker);
}

struct pipeline *pipeline_new(const struct pipeline_options *options)
{
	struct pipeline *pipeline =
		g_aligned_alloc0(1, sizeof(*pipeline), alignof(struct pipeline));

	claims_init(&pipeline->claims, options->max_sessions);
	pipeline->nat_addresses = nat_addresses_new();
	pipeline->screens = screens_new();
	pipeline->ethernet = ethernet_new();
	pipeline->pinholes = pinholes_new();
	doorbell_open(&pipeline->journal_bell);
	pipeline->worker_count = options->workers;
	for (unsigned i = 0; i < options->workers; i++)
		pipeline->workers[i] = worker_new(pipeline, options, i);
	return pipeline;
}

void pipeline_free(struct pipeline *pipeline)
{
	for (unsigned i = 0; i < pipeline->worker_count; i++)
		worker_free(pipeline->workers[i]);
	ethernet_free(pipeline->ethernet);
	screens_free(pipeline->screens);
	pinholes_free(pipeline->pinholes);
	nat_addresses_free(pipeline->nat_addresses);
	claims_release(&pipeline->claims);
	doorbell_close(&pipeline->journal_bell);
	g_aligned_free(pipeline);
}

struct worker *pipeline_worker(struct pipeline *pipeline, unsigned index)
{
	return pipeline->workers[index];
}

struct doorbell *worker_doorbell(struct worker *worker)
{
	return &worker->doorbell;
}

void worker_next_generation(struct worker *worker)
{
	if (++worker->generation == 0)
		worker->generation = 1;
	rewrites_forget(&worker->rewrites);
	worker->table_labels = (struct table_labels){0};
}

static void discard(struct worker *worker, struct rte_mbuf *mbuf, enum drop_reason reason)
{
	for (const struct rte_mbuf *each = mbuf; each; each = each->next)
		worker->counters.drops[reason]++;
	rte_pktmbuf_free(mbuf);
}

void drop_packet(struct worker *worker, const struct packet *packet, enum drop_reason reason)
{
	if (worker->probe_count)
		watch_dropped_packet(worker, packet, reason);
	discard(worker, packet->mbuf, reason);
}

void drop_frame(struct worker *worker, struct rte_mbuf *mbuf, enum unit_id unit,
                enum drop_reason reason)
{
	if (worker->probe_count)
		watch_dropped_frame(worker, mbuf, unit, reason);
	discard(worker, mbuf, reason);
}
