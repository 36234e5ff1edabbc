/* What the operator can ask of a worker. Each function runs on the worker's own
 * thread, within a turn, and does a bounded amount of work. */
#pragma once

#include "fwdd/packet/drop.h"
#include "fwdd/packet/key.h"
#include "fwdd/snapshot/ids.h"

struct rte_mbuf;
struct worker;

enum close_reason {
	CLOSE_NONE,
	CLOSE_IDLE,
	CLOSE_AGED_EARLY,
	CLOSE_TCP_FIN,
	CLOSE_TCP_CLIENT_RESET,
	CLOSE_TCP_SERVER_RESET,
	CLOSE_CLEARED,
	CLOSE_POLICY, /* the configuration no longer permits it */
	CLOSE_NAT,    /* its translation is gone */
	CLOSE_ROUTE,  /* its route now leads where its replies could not follow */
	CLOSE_REASON_COUNT,
};

struct worker_counters {
	uint64_t received; /* from ports */
	uint64_t sent;     /* to ports, the router's own packets included */
	uint64_t to_host, from_host;
	uint64_t handed_off;
	uint64_t fragments_received, fragments_made;
	uint64_t errors_sent; /* ICMP errors and TCP resets */
	uint64_t sessions_created;
	uint64_t sessions_closed[CLOSE_REASON_COUNT];
	uint64_t sessions, max_sessions;
	uint64_t drops[DROP_REASON_COUNT];
};

const struct worker_counters *worker_counters(struct worker *worker);
void worker_clear_counters(struct worker *worker);

/* For packets that were lost after they had left the pipeline. */
void worker_count_drops(struct worker *worker, enum drop_reason reason, uint64_t count);
/* The same for frames that are still at hand, which monitors then see. It frees them. */
void worker_drop_frames(struct worker *worker, enum drop_reason reason,
                        struct rte_mbuf *const *frames, unsigned count);
/* The same for frames whose neighbour never answered. Their senders are told. */
void worker_drop_unreachable(struct worker *worker, struct rte_mbuf *const *frames, unsigned count);

struct traffic {
	uint64_t packets, bytes;
};

struct unit_traffic {
	struct traffic input, output;
};

struct unit_traffic worker_unit_traffic(const struct worker *worker, enum unit_id unit);

struct wing_report {
	struct flow_key key; /* as its packets arrive */
	uint16_t unit;       /* where they arrive */
	uint16_t zone;
	bool from_host; /* they come from the router itself, so there is no unit */
	uint64_t packets, bytes;
};

struct session_report {
	uint64_t id;
	struct wing_report in, out;
	uint32_t policy;                                /* 0 if none was needed */
	uint32_t source_nat_rule, destination_nat_rule; /* 0 if none; either may be static */
	uint32_t age, timeout, max_timeout;             /* in seconds */
	const char *state;                              /* of TCP, or NULL */
	const char *alg;                                /* the gateway that follows it, or NULL */
	bool related;                                   /* that gateway let it in */
	bool denied;                                    /* a drop-flow session */
	enum close_reason cut_reason; /* why a candidate would close it, if that was asked */
};

/* Returns true to close the session. */
typedef bool session_visit_fn(const struct session_report *report, void *context);

/* Visits the sessions in the next `steps` places of the table. *cursor starts
 * at 0. Returns false once the end is reached. */
bool worker_visit_sessions(struct worker *worker, uint32_t *cursor, unsigned steps,
                           session_visit_fn *visit, void *context);
