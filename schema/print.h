/* Writing a configuration. Equal configurations give the same bytes. */
#pragma once

#include "common/reply.h"
#include "schema/report.h"
#include "schema/rights.h"

#include <libxml/tree.h>

enum syntax {
	SYNTAX_TEXT,
	SYNTAX_SET,
	SYNTAX_XML,
	SYNTAX_JSON,
};

/* From "text", "set", "xml" or "json". */
bool syntax_from_name(const char *name, enum syntax *syntax);

struct print_options {
	enum syntax syntax;
	const char *level;     /* the edit level; NULL for the top */
	const char *path;      /* as typed after `show`; NULL for all of the level */
	const xmlNode *filter; /* its <configuration> children are subtree filters; or NULL */
	bool relative;         /* `| display set relative` */
	bool inheritance;      /* `| display inheritance` */
	bool no_comments;      /* `| display inheritance no-comments` */
	bool hide_secrets;
	const struct rights *rights; /* only what these cover; or NULL */
};

/* NULL, with an error reported, only if the level or the path is wrong. */
char *tree_print(const struct tree *tree, const struct print_options *options,
                 struct report *report);

/* The same as XML, for a reply in which the caller has opened <configuration>. */
bool tree_write_xml(const struct tree *tree, const struct print_options *options,
                    struct reply *reply, struct report *report);
