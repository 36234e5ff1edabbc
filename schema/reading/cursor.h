/* Following words down through the schema, making the nodes that they name.
 *
 * Every syntax and every command reads its words here, so they all agree on
 * abbreviations, values and typos. A cursor may be copied to come back to. */
#pragma once

#include "schema/reading/reader.h"

struct cursor {
	struct node *node;               /* the last whole statement */
	const struct node *floor;        /* the level that the line is relative to */
	const struct statement *pending; /* a keyword whose keys or value are still to come */
	const char *keys[MAX_KEYS];      /* those so far, which belong to the reader */
	unsigned key_count;
	bool key_named;  /* the next key's own keyword has been read */
	bool after_list; /* the last thing read was [ a b ] */
};

/* A cursor for a new line that goes on from here. */
static inline struct cursor cursor_inside(struct cursor cursor)
{
	cursor.floor = cursor.node;
	cursor.after_list = false;
	return cursor;
}

/* Reads words and [ lists ] up to anything else, or up to one of the `stops` where a
 * statement could start. `stops` ends in NULL, and may be NULL. */
bool cursor_read(struct cursor *cursor, struct reader *reader, const char *const *stops);

/* Ends a statement that is being set. It fails if a value is missing. */
bool cursor_finish(struct cursor *cursor, struct reader *reader);

/* For syntaxes that tell keywords from values themselves. The first two take the
 * reader's token as the word, and leave it there. */
bool cursor_take_value(struct cursor *cursor, struct reader *reader);
bool cursor_take_unknown(struct cursor *cursor, struct reader *reader);
bool cursor_enter(struct cursor *cursor, struct reader *reader, const struct statement *statement);
