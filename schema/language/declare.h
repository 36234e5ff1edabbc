/* Building the schema from its XML files. A fault in them is a bug, and aborts. */
#pragma once

#include "schema/statement.h"

struct schema {
	struct statement *root;
	struct statement *word;
	GHashTable *vocabulary; /* from a keyword to its enum usage bits; see vocabulary.h */
	GPtrArray *documents;   /* which own most of the strings */
};

/* `files` holds the name and then the text of each file, and NULL last. */
struct schema *schema_declare(const char *const *files);

/* The one that is compiled in. */
const struct schema *schema_get(void);

/* The words of a text that has any white space between them. */
GStrv split_words(const char *text);
