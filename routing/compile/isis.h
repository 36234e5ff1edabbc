/* IS-IS, which runs in the default instance. */
#pragma once

#include "routing/compile/igp.h"

/* FRR's name for the process. */
#define ISIS_PROCESS "savin"

#define LEVEL(number) (1u << (number))
#define BOTH_LEVELS (LEVEL(1) | LEVEL(2))
#define level_foreach(number, levels)                                                              \
	for (unsigned number = 1; (number) <= 2; (number)++)                                       \
		if (LEVEL(number) & (levels))

struct isis {
	const struct scope *scope;
	const struct node *node;
	struct stanza *router;
	unsigned levels;
	bool wide_metrics;
};

static inline const struct node *isis_level(const struct node *parent, unsigned number)
{
	return node_entry(parent, "level", number == 1 ? "1" : "2");
}

/* Those of `levels` that `parent` does not disable. */
static inline unsigned isis_enabled_levels(const struct node *parent, unsigned levels)
{
	level_foreach(number, levels)
		if (node_has(isis_level(parent, number), "disable"))
			levels &= ~LEVEL(number);
	return levels;
}

static inline const char *isis_levels_word(unsigned levels)
{
	return levels == BOTH_LEVELS ? "level-1-2"
	       : levels == LEVEL(1)  ? "level-1"
	                             : "level-2-only";
}

/* FRR's "md5 KEY" or "clear KEY" for a key and its type; NULL without the key. */
char *isis_password(const struct isis *isis, const struct node *key, const struct node *type);

/* IS-IS on one unit, by the entry of the `interface` list that covers it. */
void compile_isis_link(const struct isis *isis, const struct network_unit *unit,
                       const struct node *entry);
