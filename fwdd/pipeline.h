/* The packet path: frames in, frames out.
 *
 * A pipeline is a set of workers that share nothing but rings and claims. It
 * has no threads, clocks or devices of its own, so the tests run it just as the
 * daemon does. Each worker belongs to one thread, which repeats:
 *
 *	worker_begin();
 *	worker_from_port(), worker_from_unit(), worker_from_instance(), in any number;
 *	worker_finish();
 *
 * Between two such turns a worker follows no pointer into a snapshot or a
 * route, so that is the thread's quiescent state. The functions of inspect.h
 * run on the same thread, within a turn. */
#pragma once

#include "fwdd/drop.h"

#include <stdbool.h>
#include <stdint.h>

#define BURST_SIZE 64
#define MAX_WORKERS 64

struct rte_mbuf;
struct rte_mempool;
struct routes;
struct snapshot;
struct session_report;
struct pipeline;
struct worker;

enum session_event {
	SESSION_OPENED,
	SESSION_CLOSED,
	SESSION_DENIED,
};

/* Where a worker's output goes. The callee owns each mbuf, and never blocks. */
struct worker_io {
	void *context;
	/* Returns how many it took. The worker counts and frees the rest. */
	unsigned (*to_port)(void *context, uint16_t port, struct rte_mbuf **frames, unsigned count);
	/* An untagged frame for a unit's TAP, and an IP packet for an instance's
	 * tunnel. These return false if it was lost, and free it either way. */
	bool (*to_unit)(void *context, uint16_t unit, struct rte_mbuf *frame);
	bool (*to_instance)(void *context, uint16_t instance, struct rte_mbuf *packet);
	/* Asks for a neighbour that is not resolved. */
	void (*want_neighbour)(void *context, uint16_t unit, int family, const uint8_t *address);
	/* Another worker has been handed packets, and may be asleep. */
	void (*wake_worker)(void *context, unsigned worker);
	/* Optional. Called only for sessions whose policy logs that event. */
	void (*log_session)(void *context, enum session_event event,
	                    const struct session_report *report);
};

struct pipeline_options {
	unsigned workers;
	uint32_t max_sessions;    /* of all workers together; memory is touched only when used */
	uint64_t secret;          /* random, so that nobody outside can choose colliding flows */
	struct rte_mempool *pool; /* for the packets that the router makes */
};

/* Returns NULL if memory is short. */
struct pipeline *pipeline_new(const struct pipeline_options *options);
void pipeline_free(struct pipeline *pipeline);

/* The worker at `index`, with its output connected to a copy of `io`. */
struct worker *pipeline_connect(struct pipeline *pipeline, unsigned index,
                                const struct worker_io *io);

/* Starts a turn. Until there is a snapshot, everything is dropped. `now_ms` is
 * monotonic. */
void worker_begin(struct worker *worker, const struct snapshot *snapshot,
                  const struct routes *routes, uint64_t now_ms);

/* Each takes up to BURST_SIZE single-segment mbufs. Frames from a port have
 * their tags in band, those from a unit's TAP have none, and an instance's
 * tunnel gives bare IP packets. Every mbuf needs the usual headroom. */
void worker_from_port(struct worker *worker, uint16_t port, struct rte_mbuf **frames,
                      unsigned count);
void worker_from_unit(struct worker *worker, uint16_t unit, struct rte_mbuf **frames,
                      unsigned count);
void worker_from_instance(struct worker *worker, uint16_t instance, struct rte_mbuf **packets,
                          unsigned count);

/* Ends a turn: takes what other workers handed over, does a bounded amount of
 * timer work, and transmits. Returns true if there is more to do at once.
 * Otherwise the thread may sleep, until a packet, a wake_worker(), a new
 * snapshot or route, or for a second. */
bool worker_finish(struct worker *worker);

/* Whether packets from another worker are waiting: the last check before sleep. */
bool worker_has_handoffs(const struct worker *worker);
