/* All that one worker owns. Only the stages include this.
 *
 * A stage that is given a packet either passes it on or drops it, and every
 * drop goes through drop_packet() or drop_frame(). */
#pragma once

#include "fwdd/flow/claims.h"
#include "fwdd/flow/table.h"
#include "fwdd/flow/wheel.h"
#include "fwdd/forward/rewrite.h"
#include "fwdd/forward/table_labels.h"
#include "fwdd/host/meter.h"
#include "fwdd/inspect.h"
#include "fwdd/log/journal.h"
#include "fwdd/packet/hash.h"
#include "fwdd/packet/packet.h"
#include "fwdd/pipeline.h"
#include "fwdd/port/doorbell.h"
#include "fwdd/snapshot/snapshot.h"

#define MAX_PROBES 8

/* Frames on their way to one port. */
struct outbox {
	unsigned count;
	struct rte_mbuf *frames[PORT_BURST];
};

struct worker {
	/* These hold for one turn. */
	const struct snapshot *snapshot;
	uint64_t now_ms;
	uint32_t now; /* in seconds */
	/* Moves on with each commit and route change. What a wing has cached holds
	 * only in the generation that it was built in. Never 0. */
	uint32_t generation;
	/* The ports whose bursts take the detours of forward/detour.h. */
	port_set input_detours, output_detours;
	port_set filtered[FILTER_WAYS];
	bool screening; /* some zone has a screen */

	unsigned index;
	struct pipeline *pipeline;
	struct pipeline_options options;
	struct hash_secret secret;
	uint32_t snapshot_generation, fib_generation;

	struct session_table sessions;
	struct rewrite_cache rewrites;
	struct table_labels table_labels;
	struct worker_counters counters;
	struct unit_traffic *unit_traffic; /* by unit id */
	port_set full_outboxes;            /* a bit for each port that has frames waiting */
	struct outbox outboxes[PORT_SLOTS];

	struct wheel wheel;
	uint32_t sweep_cursor; /* 0 when no sweep is under way */
	uint32_t swept_at;
	bool ageing_early;
	uint32_t denied_sessions;

	uint16_t tunnelled; /* packets, to number them by */
	struct reassembly *reassembly;
	struct meters meters;
	struct alg_states *alg_states;
	struct journal *journal;
	struct packet_log *packet_log;
	/* By policy id, for the record of a session that closes because its policy is gone. */
	struct event_name *logged_policies;
	unsigned probe_count; /* the monitors that are running */
	struct probe *probes[MAX_PROBES];
	enum screen_check last_alarm; /* tells them why a screen drops a packet */

	/* What other workers touch. */
	struct doorbell doorbell;
	alignas(RTE_CACHE_LINE_SIZE) struct rte_ring *handoffs;
};

struct pipeline {
	struct claims claims;
	struct nat_addresses *nat_addresses;
	struct screens *screens;
	struct ethernet *ethernet;
	struct pinholes *pinholes;
	struct doorbell journal_bell;
	unsigned worker_count;
	struct worker *workers[MAX_WORKERS];
};

__rte_cold void drop_packet(struct worker *worker, const struct packet *packet,
                            enum drop_reason reason);
/* For an Ethernet frame that has not been parsed, or has been given its last header. */
__rte_cold void drop_frame(struct worker *worker, struct rte_mbuf *mbuf, enum unit_id unit,
                           enum drop_reason reason);

/* Makes every wing and rewrite stale. */
void worker_next_generation(struct worker *worker);

static inline void count_traffic(struct traffic *traffic, unsigned bytes)
{
	traffic->packets++;
	traffic->bytes += bytes;
}
