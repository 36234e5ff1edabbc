/* The general rules, for the parts of Junos that the schema does not describe.
 *
 * There each word is a node below the word before it, which loses nothing and
 * needs no knowledge. The vocabulary then says what a word is in its place. */
#pragma once

#include "schema/language/vocabulary.h"

struct node;

/* The usage bits of a node; none for a declared statement, and for a name or a value. */
unsigned general_usage(const struct node *node);

/* The last keyword on the way down to the node, which may be its own. */
const char *general_keyword(const struct node *node);

/* Whether the words below `parent` keep the order in which they were entered. */
bool general_keeps_order(const struct node *parent);

/* Whether the node's own value is a secret, by the schema or by these rules. */
bool node_is_secret(const struct node *node);
