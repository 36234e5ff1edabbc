/* Reading what `show | compare` prints.
 *
 * A line that starts with + is added, and one with - is deleted. Any other line
 * names a statement that stays. In a list that keeps its order, an entry that is
 * added or moved (!) goes after the entry on the line before it, or else before
 * the next one that stays. Tags after a ! change a statement's marks. */
#pragma once

#include "schema/reading/reader.h"

bool looks_like_patch(const char *text);

/* The reader lends its rigour and its report. */
void patch_read(struct reader *reader, const char *text, struct node *root, const char *level);
