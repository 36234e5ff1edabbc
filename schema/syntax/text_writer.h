/* Writing curly-brace syntax and set syntax. */
#pragma once

#include "schema/model/node.h"

struct text_writer {
	GString *out;
	const char *margin;       /* starts each line */
	unsigned depth;           /* of braces */
	const struct node *level; /* lines hold only the words below this node */
	bool in_list;             /* and not the keyword of their list either */
	bool origins;             /* say which group each statement came from */
};

void text_write_node(const struct text_writer *writer, const struct node *node);
void text_write_series(const struct text_writer *writer, const struct series *series);
void text_write_children(const struct text_writer *writer, const struct node *parent);

/* The line that names a node without its content: `unit 0 { ... }`. */
void text_write_mention(const struct text_writer *writer, const char *tags,
                        const struct node *node);
void text_write_comment(const struct text_writer *writer, const char *comment);

/* The set commands that make the node, each with the words below `level` only. */
void set_write_node(GString *out, const struct node *level, const struct node *node);
