/* The management socket. Each client gets a session on a thread of its own. */
#pragma once

#include "mgmtd/archive/archiver.h"
#include "mgmtd/edit/workspace.h"
#include "mgmtd/rpc/roster.h"

/* What all sessions share. It lasts as long as the process. */
struct server {
	struct store *store;
	struct committer *committer;
	struct workspace *workspace;
	struct archiver *archiver;
	const struct command *commands;

	int listener;
	struct roster roster;
	unsigned last_session_id;
	_Atomic unsigned session_count;
};

/* Listens at `path`, and serves clients in the background from then on. */
bool server_start(struct server *server, const char *path, GError **error);
