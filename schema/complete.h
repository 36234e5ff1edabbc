/* What may come next in a partly typed line of configuration mode. */
#pragma once

#include "schema/tree.h"

struct completion {
	char *word; /* quoted if it must be; "<name>" or "<[Enter]>" for a placeholder */
	const char *help;
	char mark; /* as Junos lists it: '>' has children, '+' takes several values, or ' ' */
	bool placeholder; /* only shown, never inserted */
};

/* `line` is all that stands before the cursor, from the command on: one that
 * edit_run takes, or `edit` or `show`. Returns the struct completion that start
 * with its last word, placeholders first; none if an earlier word is wrong. */
GPtrArray *complete_line(const struct tree *tree, const char *level, const char *line);

/* The same for the names in the lists at `suggest`, which need not be a sound path. */
GPtrArray *complete_names(const struct tree *tree, const char *suggest, const char *prefix);

/* For `help apropos`: a struct completion for each statement at or below `level`
 * whose name or help holds `text`. Its word is the path. */
GPtrArray *complete_apropos(const char *level, const char *text);
