/* The commands that change a configuration, whether typed or read from a file.
 *
 * Each reads the rest of its line, and changes nothing until all of it has
 * proved sound. */
#pragma once

#include "schema/reading/place.h"

struct edit {
	struct node *root;
	const char *level;
	struct reader *reader;
};

struct edit_command {
	const char *name;
	bool (*run)(const struct edit *edit);
	const char *const *joiners; /* the words that end its first path, if it names two entries */
};

/* The command that `word` spells or abbreviates, or NULL. */
const struct edit_command *edit_command_named(const char *word);

/* The joiners of insert, and of copy and rename. They end in NULL. */
extern const char *const placing_words[];
extern const char *const naming_words[];

/* The joiners of the command that `word` spells, or NULL. */
const char *const *edit_joiners(const char *word);

/* The commands that `wildcard range` repeats. It ends in NULL. */
extern const char *const range_verbs[];

bool edit_annotate(const struct edit *edit);
bool edit_copy(const struct edit *edit);
bool edit_insert(const struct edit *edit);
bool edit_range(const struct edit *edit); /* after `wildcard range` */
bool edit_rename(const struct edit *edit);
bool edit_replace(const struct edit *edit);
bool edit_wildcard(const struct edit *edit);

/* Reads words into a place at the top: the level's, then the line's up to a stop or its end. */
bool edit_read_place(const struct edit *edit, struct place *place, const char *const *stops);

/* The same for all but the line's last word, which is returned; NULL on an error. */
char *edit_read_place_and_word(const struct edit *edit, struct place *place, const char *what);

/* The next word, taken whole even if it holds brackets; NULL after reporting `what` missing. */
char *edit_read_pattern(const struct edit *edit, const char *what);

bool edit_expect_end(const struct edit *edit);

/* Reports about a node as a whole, and returns false. */
bool edit_refuse(const struct edit *edit, const struct node *node, const char *message);

/* Whether neither the node nor a level above it is protected; if one is, reports it. */
bool edit_may_change(const struct edit *edit, const struct node *node);

/* Whether all that is below `wanted` may be set below `real`, where it also ousts alternatives. */
bool edit_may_set(const struct edit *edit, const struct node *wanted, const struct node *real);

/* Deletes them all, or none if any holds something protected. Warns if there are none. */
bool edit_delete_all(const struct edit *edit, const struct place *place, GPtrArray *nodes);

/* An annotation without its delimiters and its indentation; NULL if it is empty. */
char *comment_text(const char *comment);

/* Where `edit` followed by the reader's words leads; NULL after reporting an error. */
char *level_read(const char *level, struct reader *reader);
