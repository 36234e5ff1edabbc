/* How Junos commonly uses some keywords that the schema does not describe.
 *
 * It is read from schema/config/vocabulary.xml, and decides layout, order and secrecy.
 * With a wrong or missing entry every statement is still read, kept and written. */
#pragma once

#include <glib.h>
#include <stdbool.h>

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

/* The same, if the two are listed together, as filter/input is; otherwise none. */
unsigned vocabulary_pair_usage(const char *before, const char *word);

/* Whether it is spelled as Junos spells keywords, unlike 10.0.0.1 or LAN. */
bool looks_like_keyword(const char *word);
