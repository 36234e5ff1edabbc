/* What a terminal leaves in a configuration that was copied from it. */
#pragma once

#include "schema/reading/reader.h"

/* The length of a prompt like "admin@srx> " at the start of `text`, or 0. */
size_t prompt_length(const char *text);

/* Whether `text` starts with {master:0} or the like. */
bool is_role_banner(const char *text);

/* Whether `text` starts with [edit] or [edit ...]. */
bool is_edit_banner(const char *text);

/* Whether the line is a command that changes no configuration, or Junos's answer to one. */
bool is_chatter(const char *line);

/* Moves past ---(more)--- if that comes next. */
bool skip_pager_prompt(struct reader *reader);

/* The first line that is none of these, nor empty, nor a # comment. */
const char *after_clutter(const char *text);

/* The length of the text without such lines at its end. */
size_t length_before_clutter(const char *text);
