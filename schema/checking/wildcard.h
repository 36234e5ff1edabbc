/* Names like <ge-*>, which stand for others in a group or an apply-path. */
#pragma once

#include "schema/model/node.h"

bool has_wildcard(const struct node *node);

/* The pattern may also be a plain word. */
bool word_matches(const char *pattern, const char *word);

/* For two nodes of one statement. A leaf matches whatever its value. */
bool keys_match(const struct node *pattern, const struct node *node);
