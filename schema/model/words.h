/* Writing words and paths so that reading them gives the same back. */
#pragma once

#include "schema/model/node.h"

/* It is read as a space, since that is what a web page meant by it. */
#define NO_BREAK_SPACE "\u00a0"

/* Each puts a space first, unless `text` is empty. */
void append_word(GString *text, const char *word);
void append_value(GString *text, const struct node *node, unsigned key);
void append_keys(GString *text, const struct node *entry);
/* Its keyword and its keys or value. */
void append_node(GString *text, const struct node *node);

/* All the words from the top down to the node. */
char *node_path(const struct node *node);

/* The path that a command takes to name the node: a leaf goes without its value. */
char *node_address(const struct node *node);

/* Whether it is a pattern in a group, like <ge-*>. */
bool is_wildcard(const char *word);
