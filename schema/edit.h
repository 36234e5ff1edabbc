/* The commands of configuration mode that change a tree or move about in it.
 *
 * An edit level is the text that follows "edit" in the banner, such as
 * "interfaces ge-0/0/0 unit 0". The top is "" or NULL. A finding's column
 * counts from the start of the `command` or `path` that was passed. */
#pragma once

#include "schema/report.h"
#include "schema/tree.h"

/* Runs one of activate, annotate, copy, deactivate, delete, insert, protect,
 * rename, replace pattern, set, unprotect and wildcard delete, which may be
 * abbreviated. A command that fails changes nothing. One that succeeds may warn. */
bool edit_run(struct tree *tree, const char *level, const char *command, struct report *report);

/* Where `edit PATH` leads, spelled in full; NULL after reporting an error. */
char *level_enter(const char *level, const char *path, struct report *report);

/* Where `up COUNT` leads. */
char *level_up(const char *level, unsigned count);

/* The first word of a line, spelled in full if it is one of edit_run's. */
char *edit_verb(const char *command);

/* The line with its level put in, and cut short where it gives a secret. */
char *edit_without_secrets(const char *level, const char *command);
