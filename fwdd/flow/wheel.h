/* A timer wheel with a slot for each second.
 *
 * Packets never touch it. A session that comes due is only looked at, and is put
 * back if it has been used since. */
#pragma once

#include "fwdd/flow/table.h"

#define WHEEL_SLOTS 2048

struct wheel {
	uint32_t second; /* whose slot is being emptied */
	uint32_t slots[WHEEL_SLOTS];
};

/* It comes due at `second`, or sooner if that is more than a turn away. */
void wheel_add(struct wheel *wheel, struct session_table *table, struct session *session,
               uint64_t second);
void wheel_remove(struct wheel *wheel, struct session_table *table, struct session *session);

/* A session that is due, which stays in the wheel, or NULL. */
struct session *wheel_due(struct wheel *wheel, struct session_table *table, uint32_t now);

/* Fetches what wheel_remove() will write. */
void wheel_prefetch(const struct session_table *table, const struct session *session);
