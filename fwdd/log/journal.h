/* What one worker has to log, on its way to the courier.
 *
 * The worker never waits: when the journal is full, the event is counted as lost.
 * An event holds copies of its names, so it outlives any snapshot. */
#pragma once

#include "fwdd/inspect.h"
#include "fwdd/log/notice.h"
#include "fwdd/port/doorbell.h"

#define EVENT_NAME_SIZE 64

enum event_kind {
	EVENT_CREATE,
	EVENT_CLOSE,
	EVENT_DENY,
	EVENT_SCREEN,
	EVENT_NOTICE,
};

struct event_name {
	char text[EVENT_NAME_SIZE]; /* empty if there is none */
};

struct event_nat_rule {
	const char *kind; /* NULL if there is no rule */
	struct event_name name;
};

struct event {
	enum event_kind kind;
	/* What has no session has only `in.key`. */
	struct session_report session;
	struct event_name policy, service, unit, zones[2];
	struct event_nat_rule nat[2]; /* by enum end */
	const char *reason;           /* or the name of an attack; never freed */
	bool dropped;                 /* by a screen */
	enum notice notice;
	char message[NOTICE_SIZE];
};

struct journal;

/* `bell` is rung when there is something to take. */
struct journal *journal_new(struct doorbell *bell);
void journal_free(struct journal *journal);

/* For the worker. Returns a zeroed event to fill in and publish, or NULL. */
struct event *journal_draft(struct journal *journal, enum event_kind kind);
void journal_publish(struct journal *journal);

/* For the one reader. */
bool journal_take(struct journal *journal, struct event *event);
/* How many were lost since the last call. */
uint64_t journal_take_losses(struct journal *journal);

/* Each worker's journal, and the bell that they share. */
struct journal *worker_journal(struct worker *worker);
struct pipeline;
struct doorbell *pipeline_journal_bell(struct pipeline *pipeline);
