#include "fwdd/flow/wheel.h"

/* In `previous`, this marks the first session of a slot, and the rest is the slot. */
#define FIRST_IN_SLOT (1U << 31)

void wheel_add(struct wheel *wheel, struct session_table *table, struct session *session,
               uint64_t second)
{
	uint64_t soonest = wheel->second + 1UL, latest = wheel->second + (WHEEL_SLOTS - 1UL);
	uint32_t slot = CLAMP(second, soonest, latest) % WHEEL_SLOTS;

	session->previous = FIRST_IN_SLOT | slot;
	session->next = wheel->slots[slot];
	wheel->slots[slot] = session_number(table, session);
	if (session->next)
		session_at(table, session->next)->previous = wheel->slots[slot];
}

void wheel_remove(struct wheel *wheel, struct session_table *table, struct session *session)
{
	if (session->previous & FIRST_IN_SLOT)
		wheel->slots[session->previous & ~FIRST_IN_SLOT] = session->next;
	else
		session_at(table, session->previous)->next = session->next;
	if (session->next)
		session_at(table, session->next)->previous = session->previous;
}

struct session *wheel_due(struct wheel *wheel, struct session_table *table, uint32_t now)
{
	if (now - wheel->second > WHEEL_SLOTS)
		wheel->second = now - WHEEL_SLOTS;
	for (; !wheel->slots[wheel->second % WHEEL_SLOTS]; wheel->second++) {
		if (wheel->second == now)
			return NULL;
	}
	return session_at(table, wheel->slots[wheel->second % WHEEL_SLOTS]);
}

void wheel_prefetch(const struct session_table *table, const struct session *session)
{
	rte_prefetch0(&session_at(table, session->next)->previous);
	if (!(session->previous & FIRST_IN_SLOT))
		rte_prefetch0(&session_at(table, session->previous)->next);
}
