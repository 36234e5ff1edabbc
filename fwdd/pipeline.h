/* The packet path: frames in, frames out.
 *
 * A pipeline is a set of workers that share nothing but rings and claims. It
 * has no threads, clocks or devices of its own, so the tests run it just as the
 * daemon does. Each worker belongs to one thread, which repeats:
 *
 *	worker_begin();
 *	worker_from_port() and worker_from_host(), in any number;
 *	worker_finish();
 *
 * Between two such turns a worker follows no pointer into a snapshot or a
 * route, so that is the thread's quiescent state. The functions of inspect.h
 * run on the same thread, within a turn. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct rte_mbuf;
struct snapshot;
struct pipeline;
struct worker;

struct pipeline_options {
	unsigned workers;
	uint32_t max_sessions; /* of all workers together; memory is touched only when used */
	uint64_t secret;       /* random, so that nobody outside can choose colliding flows */
	const struct frame_pools *pools;
	const struct ports *ports;
	const struct fib *fib;
	struct host_queues *host;
};

/* What one session costs, with its share of the index, for sizing `max_sessions`. */
#define SESSION_BYTES 240

struct pipeline *pipeline_new(const struct pipeline_options *options);
void pipeline_free(struct pipeline *pipeline);
struct worker *pipeline_worker(struct pipeline *pipeline, unsigned index);

/* Starts a turn. While `snapshot` is NULL, everything is dropped. `now_ms` is monotonic. */
void worker_begin(struct worker *worker, const struct snapshot *snapshot, uint64_t now_ms);

/* Each takes up to PORT_BURST mbufs: from port_receive(), and from host_receive(). */
void worker_from_port(struct worker *worker, unsigned port, struct rte_mbuf **frames,
                      unsigned count);
void worker_from_host(struct worker *worker, struct rte_mbuf **mbufs, unsigned count);

/* Ends a turn: takes what other workers handed over, does a bounded amount of
 * timer work, and transmits. Returns true if there may be more to do at once.
 * Otherwise the thread may sleep for up to a second. */
bool worker_finish(struct worker *worker);

/* Other workers ring this after a handoff. Arm it, then check for handoffs, then sleep. */
struct doorbell *worker_doorbell(struct worker *worker);
bool worker_has_handoffs(const struct worker *worker);
