/* The committed configurations, on disk.
 *
 * A revision is first staged, and counts only once it is promoted to be the
 * head. Each call is one transaction and any thread may make it, so a crash or
 * a full disk leaves the old state or the new. */
#pragma once

#include "mgmtd/store/deadline.h"

#include <stdbool.h>

struct store;

struct revision {
	gint64 time;
	const char *user;
	const char *client;       /* "cli", "netconf", or "other" for mgmtd itself */
	const char *log;          /* the comment, or "" */
	unsigned confirm_minutes; /* 0 unless it was a `commit confirmed` */
	const char *text;         /* the configuration */
	unsigned confirm_seconds; /* if not 0, the minutes more exactly; not stored */
};

/* For a revision that the store returned. */
void revision_free(struct revision *revision);
typedef struct revision revision_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(revision_t, revision_free)

struct store *store_open(const char *path, GError **error);
void store_close(struct store *store);
typedef struct store store_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(store_t, store_close)

/* From now on, keeps the copies of spare.h up to date. */
void store_keep_spares(struct store *store, const char *path);

/* Replaces whatever was staged before. */
bool store_stage(struct store *store, const struct revision *revision, GError **error);

/* Makes the staged revision the head, with at most `rollbacks` behind it, and
 * drops any scheduled one. With a deadline, the last head that needed no
 * confirmation is kept as ASIDE_CONFIRMED. */
bool store_promote(struct store *store, unsigned rollbacks, const struct deadline *deadline,
                   GError **error);

/* Of struct revision, from the head back, each with an empty text. */
GPtrArray *store_history(struct store *store, GError **error);

/* The revision `number` steps behind the head. */
struct revision *store_rollback(struct store *store, unsigned number, GError **error);

bool store_deadline(struct store *store, struct deadline *deadline, GError **error);

/* Drops the deadline, so that the head stays. */
bool store_confirm(struct store *store, GError **error);

/* The names of the revisions that are kept outside the history. */
#define ASIDE_RESCUE "rescue"
#define ASIDE_SCHEDULED "scheduled" /* `commit at`; its time is when it is due */
#define ASIDE_CONFIRMED "confirmed"

/* Sets *revision to NULL if there is none of this name. */
bool store_aside(struct store *store, const char *name, struct revision **revision, GError **error);

/* A NULL revision deletes it. */
bool store_set_aside(struct store *store, const char *name, const struct revision *revision,
                     GError **error);
