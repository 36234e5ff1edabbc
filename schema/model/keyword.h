/* Which statement a word starts, given what came before it. */
#pragma once

#include "schema/language/spelling.h"
#include "schema/model/node.h"

struct keyword {
	struct node *level;
	const struct statement *statement; /* a child of the level's; NULL if the word is none */
};

/* The keyword that `word` spells or abbreviates after `node`. One line may hold
 * several leaves, so it may belong to a level above, but never above `floor`. */
struct keyword keyword_find(const struct node *node, const struct node *floor, const char *word);

/* The level above whose keywords may follow `node` on a line, or NULL. `start`
 * is the last node of the line, which is `node` or lies below it. */
struct node *keyword_outer_level(const struct node *node, const struct node *start);

/* The child with a hidden keyword whose value `word` can be, or NULL. */
const struct statement *hidden_child_taking(const struct statement *parent, const char *word);

/* `word`, set against the keywords of a level. */
struct spelling keyword_spelling(const struct statement *parent, const char *word);

/* The number in a name like ge-0/0/0.5, where `list` has ports that have units. */
const char *unit_shorthand(const struct statement *list, const char *word);
