/* Reading words by a tree of commands. A phrase is a command or one of its pipes.
 *
 * Running and completing both read through here, so `?` offers just what is
 * accepted. Any keyword may be cut short while it stays unique. */
#pragma once

#include "cli/syntax/choices.h"
#include "cli/syntax/line.h"
#include "schema/op/command.h"

typedef struct phrase {
	const struct line *line;
	unsigned next, end; /* indexes of words */
	const struct command *command;
	xmlNode *arguments;               /* an element for each parameter that was given */
	const struct parameter *latest;   /* or NULL */
	const struct parameter *awaiting; /* named, with its value still to come */
} phrase_t;

/* What is wrong with a line, and where. */
typedef struct mistake {
	size_t offset;
	char *message;
} mistake_t;

struct phrase phrase_start(const struct command *root, const struct line *line, unsigned first,
                           unsigned end);
void phrase_clear(struct phrase *phrase);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(phrase_t, phrase_clear)

/* Returns false. */
bool mistake_at(struct mistake *mistake, size_t offset, const char *format, ...)
	G_GNUC_PRINTF(3, 4);
void mistake_clear(struct mistake *mistake);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(mistake_t, mistake_clear)

/* Reads up to the end, or up to where the command's `rest` starts. */
bool phrase_read(struct phrase *phrase, struct mistake *mistake);

/* Checks that nothing is missing, and names the arguments after the RPC or the action. */
bool phrase_finish(struct phrase *phrase, struct mistake *mistake);
bool phrase_is_whole(const struct phrase *phrase);

/* Adds the keywords that may come next and start with `prefix`. */
void phrase_add_keywords(const struct phrase *phrase, const char *prefix, GPtrArray *choices);

/* The parameters whose value may come next. */
GPtrArray *phrase_open_parameters(const struct phrase *phrase);
