/* The operational commands: the files of this folder, read into one tree.
 *
 * The CLI turns words into an RPC by this tree, and mgmtd checks an RPC against
 * it, so both accept the same. docs/operations.md gives the format. */
#pragma once

#include "common/xml.h"

struct argument_value {
	const char *name;
	const char *help;
};

struct argument {
	const char *name;
	const char *help;
	const char *element;
	bool is_flag;
	bool positional; /* its name is not typed */
	bool mandatory;
	unsigned choice;     /* if not 0, excludes the other arguments of this number */
	const char *type;    /* NULL if only `values` are allowed */
	const char *range;   /* or NULL */
	const char *suggest; /* configuration lists whose names complete it, or NULL */
	GPtrArray *values;   /* of struct argument_value */
};

struct command {
	const char *name;
	const char *help;
	const char *rpc;     /* NULL if more words must follow */
	const char *implies; /* an empty element that the RPC always gets, or NULL */
	const char *confirm; /* a question to ask first, or NULL */
	GPtrArray *commands;
	GPtrArray *arguments;
};

/* The root, whose commands are the first words. It lives as long as the program. */
const struct command *commands_load(void);

bool argument_accepts(const struct argument *argument, const char *value, GError **error);

/* Checks the child of an <rpc> against the commands that send it, and rewrites its
 * values in canonical form. An RPC that no command sends passes as it is. */
bool commands_check_request(const struct command *root, xmlNode *request, GError **error);
