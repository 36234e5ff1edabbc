/* ICMP errors, which belong to the session of the packet that they quote.
 *
 * An error passes as a reply to that packet would, is translated inside and out,
 * and does not keep the session alive. */
#pragma once

#include "fwdd/worker.h"

/* Gives an error the key of a reply to the packet that it quotes. */
enum drop_reason key_by_quote(struct packet *error);

/* `wing` is the current one with that key, or NULL. */
void follow_error(struct worker *worker, struct packet *error, struct wing *wing);
