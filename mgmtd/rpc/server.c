#include "mgmtd/rpc/server.h"

#include "common/error.h"
#include "common/unix_socket.h"
#include "mgmtd/rpc/session.h"

#include <pwd.h>
#include <unistd.h>

/* Root is let in beyond this, so that no other user can lock it out. */
#define MAX_SESSIONS 200
#define ACCEPT_RETRY_US (100 * 1000)

static char *user_name(uid_t uid)
{
	struct passwd entry, *found = NULL;
	char strings[16384];

	getpwuid_r(uid, &entry, strings, sizeof strings, &found);
	/* No configured user has a name like this, so it is unauthorized. */
	return found ? g_strdup(found->pw_name) : g_strdup_printf("uid %u", uid);
}

static void *serve(void *pointer)
{
	struct session *session = pointer;
	struct server *server = session->server;

	session_run(session);
	session_free(session);
	server->session_count--;
	return NULL;
}

static bool admit(struct server *server, int fd, GError **error)
{
	struct ucred peer;

	if (getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) < 0)
		return fail_errno(error, "cannot identify the client");
	if (peer.uid != 0 && server->session_count >= MAX_SESSIONS)
		return fail(error, "there are already %d sessions; close one first", MAX_SESSIONS);

	g_autofree char *user = user_name(peer.uid);
	server->session_count++;
	g_thread_unref(g_thread_new("session", serve, session_new(server, fd, user, peer.pid)));
	return true;
}

static void *accept_clients(void *pointer)
{
	struct server *server = pointer;

	for (;;) {
		g_autoptr(GError) error = NULL;
		int fd = accept4(server->listener, NULL, NULL, SOCK_CLOEXEC);

		if (fd < 0) {
			g_usleep(ACCEPT_RETRY_US);
		} else if (!admit(server, fd, &error)) {
			send_refusal(fd, error);
			close(fd);
		}
	}
	return NULL;
}

bool server_start(struct server *server, const char *path, GError **error)
{
	/* Anyone may connect, since each call is checked against the caller's class. */
	server->listener = unix_listen(path, SOCK_STREAM, getegid(), 0666, error);
	if (server->listener < 0)
		return false;
	g_thread_unref(g_thread_new("listener", accept_clients, server));
	return true;
}
