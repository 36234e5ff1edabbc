/* Answering an operational RPC that mgmtd relays (mgmtd/op/relay.h).
 *
 * The request has the RPC's name, and each argument as a string; a flag is "".
 * The rows become XML: each member of an object is an element, an array repeats
 * it, `true` is an empty one, and `false` and null are left out. */
#pragma once

#include "fwdd/control/request.h"
#include "fwdd/show/row.h"
#include "fwdd/snapshot/snapshot.h"

struct answer {
	struct request *request;
	const struct snapshot *snapshot;  /* in force when the request came */
	const struct snapshot *candidate; /* or NULL: what the plan that came with it would be */
	const struct fib *routes; /* the candidate's, if there is one; for workers to read */
	bool abandoned;           /* the reader has gone, so a long listing may stop */
};

static inline const struct snapshot *answer_subject(const struct answer *answer)
{
	return answer->candidate ?: answer->snapshot;
}

/* Holds the snapshot around `run`. Fails if there is none yet. */
bool answer_with(struct request *request, bool (*run)(struct answer *answer, GError **error),
                 GError **error);

/* Defines a request handler. Its body follows, and has `answer` and `error`. */
#define ANSWER(name)                                                                               \
	static bool name##_body(struct answer *answer, GError **error);                            \
	bool name(struct request *request, GError **error)                                         \
	{                                                                                          \
		return answer_with(request, name##_body, error);                                   \
	}                                                                                          \
	static bool name##_body(struct answer *answer, G_GNUC_UNUSED GError **error)

/* What is still open at the end is closed. */
void answer_open(struct answer *answer, const char *element);
void answer_close(struct answer *answer);
/* Has what is written so far shown at once. */
void answer_flush(struct answer *answer);
/* Takes the reference to `value`. */
void answer_write(struct answer *answer, const char *element, json_t *value);

/* An argument, or NULL. */
const char *answer_argument(const struct answer *answer, const char *name);
/* Whether the argument is absent, or equals `value`, which may be NULL. */
bool answer_selects(const struct answer *answer, const char *name, const char *value);
/* The zone that an argument names, or NULL if it is absent. Fails for an unknown one. */
bool answer_zone(const struct answer *answer, const char *name, const struct zone **zone,
                 GError **error);
