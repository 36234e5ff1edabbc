/* The commands that take one FRR daemon from one configuration to another.
 *
 * A command that is in both is not sent, and one whose value differs is replaced
 * and not undone. So a change resets only what FRR itself must reset for it. */
#pragma once

#include "routing/frr/stanza.h"

/* Follows a command with something that FRR cannot change while that command
 * stands. It is never sent, but when it differs the command is undone and given again. */
#define REMADE_FOR " ! "

/* Stands in a key for a value that FRR wants there, and also wants to undo it. */
#define VALUE_HERE " _ "

/* Either configuration may be NULL, for an empty one. */
GPtrArray *change_commands(const struct stanza *old, const struct stanza *new);

/* A command of `old`, outside `new`, that `running` still shows; or NULL. */
const struct stanza *change_leftover(const struct stanza *old, const struct stanza *new,
                                     const struct stanza *running);
