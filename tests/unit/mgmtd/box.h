/* A real store, committer and workspace, over two backends that only remember.
 *
 * The input of `names` is the host name, and that of `ports` is the description
 * of ge-0/0/0. */
#pragma once

#include "mgmtd/edit/workspace.h"

struct box {
	char *folder;
	char *database;
	char *initial_file;
	struct store *store;
	struct committer *committer;
	struct workspace *workspace;

	char *name, *port;        /* what each backend has in force */
	GString *steps;           /* each apply and sweep so far */
	const char *refused_name; /* `names` fails to apply this; "*" for any */
	const char *refused_port;
	const char *invalid_name; /* `names` reports this as an error */
	void (*on_step)(void);
	char *errors; /* of the last edit or commit */
};

extern struct box box;

/* Makes an empty folder for the box, which is removed at exit. */
void box_create(void);
/* Starts or restarts on that folder, with nothing in force, and ticks once. */
void box_boot(void);
void box_halt(void);

/* Ticks as if this many seconds had passed. Returns whether the head is applied. */
bool box_tick(gint64 seconds);

struct editor *box_editor(const char *user, enum edit_mode mode);
bool edit(struct editor *editor, const char *command);
bool commit_with(struct editor *editor, struct commit_options options);
bool commit(struct editor *editor);

/* Sets the host name in a session of its own, and commits. */
bool commit_name(const char *name, struct commit_options options);

unsigned history_length(void);

#define assert_contains(text, part)                                                                \
	ck_assert_msg(strstr(text, part), "'%s' is not in '%s'", part, text)
