/* The operational commands: the files of this folder, read into one tree.
 *
 * The CLI turns words into an RPC by this tree, and mgmtd checks an RPC against
 * it, so both accept the same. docs/operations.md gives the format. A tree lives
 * as long as the program, and a mistake in its files aborts. */
#pragma once

#include "common/xml.h"

struct parameter_value {
	const char *name;
	const char *help;
};

/* An <argument> or a <flag>. */
struct parameter {
	const char *name;
	const char *help;
	const char *element;
	bool is_flag;
	bool positional; /* its name is not typed */
	bool mandatory;
	const void *choice;  /* equal for alternatives, otherwise NULL */
	const char *type;    /* NULL if only `values` are allowed */
	const char *range;   /* or NULL */
	const char *suggest; /* configuration lists whose names complete it, or NULL */
	const char *source;  /* what else the CLI completes it from, or NULL */
	const char *after;   /* the flag that it must directly follow, or NULL */
	GPtrArray *values;   /* of struct parameter_value */
};

struct command {
	const char *name;
	const char *help; /* NULL for a word that works, but is not listed */
	const char *rpc;
	const char *implies; /* an empty element that the RPC always gets */
	const char *confirm; /* a question to ask first */
	const char *action;  /* what the CLI does itself, in place of an RPC */
	const char *rest;    /* the kind of words that follow, if they are not parameters */
	GPtrArray *commands;
	GPtrArray *parameters;
	GSList *documents; /* of a root: they hold the strings of its tree */
};

/* A root with no commands. */
struct command *commands_new(void);

/* Merges files, given as savin_embed lays them out. */
void commands_add(struct command *root, const char *const *files);

/* A root that holds every file of this folder. */
struct command *commands_load(void);

/* The value in canonical form, or NULL. */
char *parameter_check(const struct parameter *parameter, const char *value, GError **error);

/* Checks the child of an <rpc> against the commands that send it, and rewrites its
 * values in canonical form. An RPC that no command sends passes as it is. */
bool commands_check_request(const struct command *root, xmlNode *request, GError **error);

/* Each command line that sends this request, or runs this action, in full words and without its
 * secrets. */
GStrv commands_spell(const struct command *root, const xmlNode *request);
