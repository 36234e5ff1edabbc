/* A call as the command that an operator would type for it.
 *
 * Patterns and the log work on these words, so they treat a call the same
 * whether it came from the CLI, from NETCONF or straight from the socket. */
#pragma once

#include "schema/op/command.h"

struct wording {
	GStrv commands; /* for the patterns of a class; never empty */
	char *line;     /* for the log: with more detail, and no secret */
};

struct wording wording_of(const struct command *commands, const xmlNode *request);
void wording_clear(struct wording *wording);
typedef struct wording wording_t;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(wording_t, wording_clear)
