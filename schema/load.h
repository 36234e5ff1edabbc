/* Reading a configuration in any syntax, which is detected. */
#pragma once

#include "schema/report.h"
#include "schema/tree.h"

#include <libxml/tree.h>

enum load_action {
	LOAD_MERGE,    /* also `load set` */
	LOAD_REPLACE,  /* merge, but what is tagged `replace:` is emptied first */
	LOAD_OVERRIDE, /* also `load update` */
	LOAD_PATCH,    /* the output of `show | compare` */
};

struct load_options {
	enum load_action action;
	const char *level; /* what the text is relative to; NULL for the top */
	bool strict;       /* refuse a malformed number or address now, instead of at commit */
	bool tagged_only;  /* in XML, only an element with an `operation` changes anything */
};

/* A new tree: `base` with the text loaded into it. NULL if the text has errors,
 * all of which are reported. A NULL `base` is empty, and NULL `options` merge. */
struct tree *tree_load(const struct tree *base, const char *text, size_t size,
                       const struct load_options *options, struct report *report);

/* The same for a <configuration> element that is parsed already. */
struct tree *tree_load_xml(const struct tree *base, const xmlNode *configuration,
                           const struct load_options *options, struct report *report);

/* The same for a whole file, or for standard input if `file` is "-". */
struct tree *tree_load_file(const char *file, struct report *report);

/* Loading and tree_effective in one call. NULL if either finds an error. */
struct tree *tree_effective_from_text(const char *text, struct report *report);
