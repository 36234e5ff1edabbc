/* Words that name statements without making them, as after `delete` or `show`.
 *
 * They are read into a small tree of the place's own, whose ends are then
 * looked up in a real one. */
#pragma once

#include "schema/reading/cursor.h"

typedef struct place {
	struct node *root;
	struct cursor cursor;
} place_t;

/* A place that stands where the cursor does. */
struct place place_at(const struct cursor *cursor);
struct place place_top(void);
void place_clear(struct place *place);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(place_t, place_clear)

/* Moves the cursor down by the words of an edit level, which may be NULL. The reader
 * lends its report and its strings, and is not moved. */
bool cursor_descend(struct cursor *cursor, const char *level, const struct reader *reader);

/* The cursor's words, as an edit level. */
char *cursor_text(const struct cursor *cursor);

/* The nodes below `root` that the place names. A keyword alone names all of its entries. */
GPtrArray *place_select(const struct place *place, const struct node *root);

/* The one statement or entry that it names, or NULL after reporting why there is none. */
struct node *place_select_one(const struct place *place, const struct node *root,
                              struct reader *reader);

/* Removes what the place names, with the words before it on its line that mean nothing
 * alone. The floor stays, even if empty, since more may be read into it. */
void place_remove(const struct place *place, struct node *root, struct reader *reader);

void place_warn_not_found(const struct place *place, struct reader *reader);
