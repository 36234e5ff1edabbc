/* A request on FWDD_SOCKET, as its handler sees it.
 *
 * Each connection has a thread of its own, and a handler holds no lock, so it may
 * block on a slow reader while commits and route changes go on. */
#pragma once

#include "common/channel.h"

struct forwarder;
struct snapshot;
struct worker;

struct request {
	struct forwarder *forwarder;
	const json_t *arguments;
	struct channel *channel; /* for rows; the server says the last word */
};

struct request_handler {
	const char *name;
	bool (*run)(struct request *request, GError **error);
};

/* One table for each subject, listed in server/server.c. Each ends with an empty row. */
extern const struct request_handler ethernet_requests[];
extern const struct request_handler filter_requests[];
extern const struct request_handler plan_requests[];
extern const struct request_handler port_requests[];
extern const struct request_handler route_requests[];
extern const struct request_handler security_requests[];

/* The snapshot in force, or NULL before the first. It lasts until it is released,
 * and holding it delays nothing. */
const struct snapshot *forwarder_hold_snapshot(struct forwarder *forwarder);
void forwarder_release_snapshot(struct forwarder *forwarder, const struct snapshot *snapshot);

unsigned forwarder_worker_count(const struct forwarder *forwarder);

/* Runs `visit` on the worker's own thread, between two bursts, and waits for it.
 * It delays packets, so it must be brief and must not block: copy a few hundred
 * sessions out, then send them from the handler. */
typedef void worker_visit_fn(struct worker *worker, void *context);
void forwarder_visit(struct forwarder *forwarder, unsigned worker, worker_visit_fn *visit,
                     void *context);
