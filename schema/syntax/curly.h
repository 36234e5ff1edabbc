/* Reading curly-brace syntax. */
#pragma once

#include "schema/reading/place.h"

/* What stands before a statement, and is about its subject; see layout.h. */
struct tags {
	unsigned added, removed; /* marks */
	bool replace, delete;
	const char *comment; /* with its delimiters, or NULL */
};

static inline bool tags_any(const struct tags *tags)
{
	return tags->added || tags->removed || tags->replace || tags->delete || tags->comment;
}

/* Adds the tag that a word like "inactive" names, if it names one. */
bool tags_add(struct tags *tags, const char *name);

/* Gives the node the marks and the comment. */
void tags_apply(const struct tags *tags, struct node *node);

/* Reads comments, tags, empty lines and clutter, up to a statement or a closing brace. */
struct tags curly_read_tags(struct reader *reader);

/* Reads the statement after the tags, with its block, into the level. After an error it
 * still moves past the statement, so that the next can be tried. */
void curly_read_statement(struct reader *reader, const struct cursor *level,
                          const struct tags *tags);

/* Reads a statement's words, cutting the place back to their subject. */
bool curly_read_subject(struct reader *reader, struct place *place);

/* Moves past the rest of the statement and its block. */
void curly_skip_statement(struct reader *reader);
