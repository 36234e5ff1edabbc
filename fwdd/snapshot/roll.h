/* The identities of one kind of thing in one snapshot, by name. See ids.h. */
#pragma once

#include "fwdd/snapshot/tally.h"

#include <glib.h>

struct identity {
	uint32_t id;
	uint32_t born;
	struct tally *tally; /* NULL for a kind with no counters */
};

struct roll_kind {
	uint32_t id_limit;
	unsigned counters;
};

struct roll {
	const struct roll_kind *kind;
	GHashTable *identities; /* by name */
	const void **things;    /* by id */
	uint32_t last_new_id;
};

void roll_open(struct roll *roll, const struct roll_kind *kind);
void roll_close(struct roll *roll);

/* The identity that `name` has in `previous`, which may be NULL, or else a new
 * one. `name` must last as long as the roll. */
const struct identity *roll_enter(struct roll *roll, const struct roll *previous, const char *name,
                                  const void *thing, uint32_t generation, unsigned workers);

const void *roll_find(const struct roll *roll, const char *name);
