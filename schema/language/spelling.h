/* Which of several words the operator meant, by abbreviation or by a slip of the fingers. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct spelling {
	const char *typed;
	GPtrArray *names; /* all that were offered */
	const void *match;
	unsigned matches; /* how many start with what was typed; one if any equals it */
	bool exact;
} spelling_t;

struct spelling spelling_new(const char *typed);
void spelling_clear(struct spelling *spelling);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(spelling_t, spelling_clear)

void spelling_offer(struct spelling *spelling, const char *name, const void *meaning);

/* The meaning of the one name that was typed or abbreviated, or NULL. */
const void *spelling_match(const struct spelling *spelling);

/* The name that is a typo away, or NULL. */
const char *spelling_suggestion(const struct spelling *spelling);

/* What to say when there is no match, as in "did you mean 'deny'?". */
char *spelling_advice(const struct spelling *spelling);
