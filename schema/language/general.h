/* The general rules, for the parts of Junos that the schema does not describe.
 *
 * There each word is a node below the word before it, which loses nothing and
 * needs no knowledge. A vocabulary, schema/config/vocabulary.xml, says how Junos
 * commonly uses some keywords. It decides layout, order and secrecy; with a wrong
 * or missing entry every statement is still read, kept and written. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct node;

enum usage {
	USAGE_VALUE = 1 << 0,   /* mode main; */
	USAGE_SINGLE = 1 << 1,  /* a value that the next one replaces */
	USAGE_VALUES = 1 << 2,  /* members [ a b ]; */
	USAGE_NAMED = 1 << 3,   /* term a { ... } */
	USAGE_ONELINE = 1 << 4, /* each entry fits a line: route-filter 10.0.0.0/8 exact; */
	USAGE_BLOCK = 1 << 5,   /* always has braces */
	USAGE_FLAG = 1 << 6,    /* nothing follows it */
	USAGE_ORDERED = 1 << 7, /* what follows keeps its order */
	USAGE_PATH = 1 << 8,    /* what follows its name keeps its order */
	USAGE_SECRET = 1 << 9,
	USAGE_UNTYPED = 1 << 10, /* an element of the XML that has no keyword */
};

void vocabulary_add(GHashTable *vocabulary, const char *usages, const char *names);

/* How Junos uses `word` after `before`. */
unsigned vocabulary_usage(const char *before, const char *word);

/* The usage bits of a node; none for a declared statement, and for a name or a value. */
unsigned general_usage(const struct node *node);

/* The last keyword on the way down to the node, which may be its own. */
const char *general_keyword(const struct node *node);

/* Whether the words below `parent` keep the order in which they were entered. */
bool general_keeps_order(const struct node *parent);

/* Whether it is spelled as Junos spells keywords, unlike 10.0.0.1 or LAN. */
bool looks_like_keyword(const char *word);

/* Whether the node's own value is a secret, by the schema or by these rules. */
bool node_is_secret(const struct node *node);
