/* The sessions that are open, so that one can name or end another. Any thread may call in. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct session;

/* Starts as all zeros. */
struct roster {
	GMutex lock;
	GCond departure;
	GList *sessions;
};

void roster_add(struct roster *roster, struct session *session);
void roster_remove(struct roster *roster, struct session *session);

/* The id of the session that holds the configuration lock, or 0. */
unsigned roster_lock_holder(struct roster *roster);

/* Hangs up on a session, and waits until it has let go of what it held. */
bool roster_end_session(struct roster *roster, unsigned id, GError **error);
