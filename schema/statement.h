/* The configuration language, as declared in schema/config and described in docs/schema.md.
 *
 * The schema is built on first use and never changes, so any thread may read it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define MAX_KEYS 3

enum statement_kind {
	STATEMENT_CONTAINER,
	STATEMENT_LIST,
	STATEMENT_LEAF,
	STATEMENT_LEAF_LIST,
	STATEMENT_FLAG,
	STATEMENT_WORD, /* any word that the schema does not know; see model/general.h */
};

/* In rising order of trouble. A statement's fate is never better than its parent's. */
enum fate {
	FATE_IMPLEMENTED,
	FATE_INERT,
	FATE_UNSUPPORTED,
};

struct fixed_word {
	const char *name;
	const char *help;
	enum fate fate;
};

/* A word that the operator supplies: a leaf's value, or one key of a list. */
struct argument {
	const char *name;    /* typed before a key other than the first; may be NULL */
	const char *element; /* in XML and JSON */
	const char *help;
	const struct type *type; /* NULL if only the fixed words will do */
	uint64_t min, max;
	GPtrArray *words;    /* of struct fixed_word */
	const char *ref;     /* or NULL */
	const char *suggest; /* or NULL */
};

struct statement {
	enum statement_kind kind;
	enum fate fate;
	const char *name;
	const char *element; /* in XML and JSON */
	const char *help;    /* NULL for a keyword that is only named */
	const struct statement *parent;
	GPtrArray *children; /* of struct statement, in printing order */
	GHashTable *children_by_name;
	unsigned rank; /* among its siblings */
	struct argument arguments[MAX_KEYS];
	unsigned argument_count;
	const void *choice;      /* equal for alternatives, otherwise NULL */
	const void *declaration; /* equal for every use of one fragment */
	bool choice_mandatory;
	bool complete, mandatory, presence, entered, hidden, oneline, joined, block, secret;
	bool general;    /* what follows it is read by the general rules */
	bool everywhere; /* declared at the top, and valid at every level */
};

const struct statement *schema_root(void);

/* The child with exactly this name, or NULL. */
const struct statement *statement_child(const struct statement *parent, const char *name);

/* The same by its name in XML. */
const struct statement *statement_with_element(const struct statement *parent, const char *element);

/* The statement of every word that the schema does not know. */
const struct statement *schema_word(void);

/* The names from the root down, with spaces between. */
char *statement_path(const struct statement *statement);

const struct fixed_word *argument_word(const struct argument *argument, const char *name);

static inline bool statement_repeats(const struct statement *statement)
{
	return statement->kind == STATEMENT_LIST || statement->kind == STATEMENT_LEAF_LIST ||
	       statement->kind == STATEMENT_WORD;
}

/* Whether Junos allows nothing below it. */
static inline bool statement_is_terminal(const struct statement *statement)
{
	return statement->kind == STATEMENT_LEAF || statement->kind == STATEMENT_LEAF_LIST ||
	       statement->kind == STATEMENT_FLAG;
}
