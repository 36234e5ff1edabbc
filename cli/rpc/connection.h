/* The socket to mgmtd, as docs/rpc.md describes it. One call runs at a time. */
#pragma once

#include "cli/rpc/stream.h"
#include "cli/terminal/terminal.h"

struct connection {
	const char *path;
	struct terminal *terminal;
	int fd; /* -1 while there is none */
};

/* Waits up to `patience_s` for the socket. Returns mgmtd's <hello>. */
xmlDoc *connection_open(struct connection *connection, unsigned patience_s, GError **error);
void connection_close(struct connection *connection);

/* Between calls: whether mgmtd is still at the other end. */
bool connection_is_open(struct connection *connection);

/* Sends a call and feeds its reply to the visitor. Ctrl-C aborts the call, and so does a
 * visitor that wants no more. Returns what the visitor kept, or NULL if the link failed. */
xmlDoc *connection_call(struct connection *connection, const xmlNode *request,
                        const struct visitor *visitor, GError **error);

/* The same, keeping the whole reply. */
xmlDoc *connection_ask(struct connection *connection, const xmlNode *request, GError **error);

/* The two halves of a call that hands over a descriptor ahead of its reply. The first
 * gives -1 if there is none, and the second must follow all the same. */
int connection_ask_for_fd(struct connection *connection, const xmlNode *request);
xmlDoc *connection_await(struct connection *connection, GError **error);
