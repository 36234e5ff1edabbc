/* FRR's configuration, as a tree of commands.
 *
 * The root's children are named for daemons, and hold what each is to be told.
 * A command is a key and perhaps a value: "neighbor 10.0.0.1 timers" and "30 90".
 * `no KEY` must undo it, and giving another value must replace it. A command that
 * FRR cannot replace in that way is all key.
 *
 * As text, a command is indented by one space for each level, and a tab stands
 * between its key and its value. */
#pragma once

#include <glib.h>

struct stanza {
	char *key;
	char *value;         /* or NULL */
	GPtrArray *children; /* in the order in which FRR must hear them */
	GHashTable *children_by_key;
};

struct stanza *stanza_new(void);
void stanza_free(struct stanza *stanza);
typedef struct stanza stanza_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(stanza_t, stanza_free)

/* Adds "KEY" or "KEY\tVALUE", and returns it. If that key is there already, it
 * keeps its place and its children. */
struct stanza *stanza_add(struct stanza *parent, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds commands that are given as text. */
void stanza_add_text(struct stanza *parent, const char *text);

/* NULL if there is no such child, or no parent. */
const struct stanza *stanza_find(const struct stanza *parent, const char *key);

/* Also reads what FRR prints as its running configuration. */
struct stanza *stanza_parse(const char *text);
char *stanza_text(const struct stanza *root);
