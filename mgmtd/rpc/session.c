#include "mgmtd/rpc/session.h"

#include "common/message.h"
#include "common/rpc_error.h"
#include "mgmtd/login/audit.h"
#include "mgmtd/rpc/dispatch.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

/* Only a configuration needs a large request, and escaping it for XML makes it grow. */
#define MAX_CONFIGURE_REQUEST (2 * (size_t)MAX_CONFIGURATION_SIZE)
#define MAX_OTHER_REQUEST ((size_t)64 * 1024)

struct running_call {
	struct call call;
	xmlDoc *document;
	GThread *thread; /* NULL between calls */
	GMutex lock;     /* over call.reply, which becomes NULL when the reply has ended */
};

struct session *session_new(struct server *server, int fd, const char *user, pid_t pid)
{
	g_auto(commit_status_t) status = committer_status(server->committer);
	struct session session = {
		.server = server,
		.fd = fd,
		.id = ++server->last_session_id,
		.user = g_strdup(user),
		.client = "cli",
		.editor = editor_new(server->workspace, user, pid),
		.notice_number = status.notice_number,
		.presence = {.pid = pid, .since = time(NULL), .last_active = time(NULL)},
	};
	struct session *copy = g_memdup2(&session, sizeof session);

	roster_add(&server->roster, copy);
	return copy;
}

void session_free(struct session *session)
{
	/* Whoever waits for the session to leave expects its lock to be free by then. */
	editor_close(session->editor);
	roster_remove(&session->server->roster, session);
	if (*session->presence.terminal)
		audit_logout(session->user);
	editor_free(session->editor);
	close(session->fd);
	g_free(session->known_fault);
	g_free(session->user);
	g_free(session);
}

void send_refusal(int fd, const GError *error)
{
	struct reply *reply = message_begin(fd, false, "rpc-reply");

	reply_failure(reply, error);
	message_end(reply, fd, false);
}

static size_t request_limit(const struct session *session)
{
	g_auto(commit_status_t) status = committer_status(session->server->committer);
	g_autoptr(login_class_t) class = login_class_of(status.plan->config, session->user);

	return login_class_permits(class, PERMIT_CONFIGURE) ? MAX_CONFIGURE_REQUEST
	                                                    : MAX_OTHER_REQUEST;
}

static void greet(const struct session *session)
{
	g_auto(commit_status_t) status = committer_status(session->server->committer);
	g_autoptr(login_class_t) class = login_class_of(status.plan->config, session->user);
	struct reply *reply = message_begin(session->fd, false, "hello");

	reply_uint(reply, "session-id", session->id);
	reply_text(reply, "user", session->user);
	reply_text(reply, "class", class->name);
	reply_uint(reply, "request-limit", request_limit(session));
	reply_text(reply, "host-name", node_string(status.plan->config, "system host-name", ""));
	message_end(reply, session->fd, false);
}

static void *run_call(void *pointer)
{
	struct running_call *running = pointer;
	struct session *session = running->call.session;

	dispatch(&running->call);
	g_clear_pointer(&running->document, xmlFreeDoc);

	g_mutex_lock(&running->lock);
	struct reply *reply = g_steal_pointer(&running->call.reply);
	g_mutex_unlock(&running->lock);
	message_end(reply, session->fd, false);
	if (session->closing)
		shutdown(session->fd, SHUT_RDWR);
	return NULL;
}

static void start_call(struct running_call *running, xmlDoc *document)
{
	const xmlNode *rpc = xmlDocGetRootElement(document);
	const char *message_id = xml_attribute(rpc, "message-id");
	struct call *call = &running->call;
	eventfd_t stale_aborts;

	eventfd_read(call->abort_fd, &stale_aborts);
	call->request = xml_child(rpc, NULL);
	call->reply = message_begin(call->session->fd, false, "rpc-reply");
	reply_attribute(call->reply, "xmlns:junos", JUNOS_NAMESPACE);
	if (message_id)
		reply_attribute(call->reply, "message-id", message_id);
	running->document = document;
	running->thread = g_thread_new("call", run_call, running);
}

static void abort_call(struct running_call *running)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&running->lock);

	if (running->call.reply)
		reply_cancel(running->call.reply);
	eventfd_write(running->call.abort_fd, 1);
}

static void await_call(struct running_call *running)
{
	if (running->thread)
		g_thread_join(g_steal_pointer(&running->thread));
}

/* Returns false once there are no more. */
static bool take_message(struct session *session, struct inbox *inbox, struct running_call *running)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(xmlDoc) document = message_receive(inbox, request_limit(session), &error);
	const xmlNode *root = document ? xmlDocGetRootElement(document) : NULL;

	if (!document && !error)
		return false;
	if (xml_is(root, "abort")) {
		abort_call(running);
		return true;
	}
	await_call(running);
	if (session->closing)
		return false;
	if (xml_is(root, "rpc"))
		start_call(running, g_steal_pointer(&document));
	else if (root && !xml_is(root, "hello"))
		refuse(&error, TAG_UNKNOWN_ELEMENT, root->name, "a request must be an <rpc>");
	if (error)
		send_refusal(session->fd, error);
	return true;
}

/* A client that has only stopped sending still wants its last answer. */
static bool has_hung_up(int fd)
{
	return poll(&(struct pollfd){.fd = fd}, 1, 0) > 0;
}

void session_run(struct session *session)
{
	struct inbox inbox = {session->fd, g_string_new(NULL)};
	struct running_call running = {
		.call = {.session = session, .abort_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)},
	};

	greet(session);
	while (take_message(session, &inbox, &running))
		continue;
	if (has_hung_up(session->fd))
		abort_call(&running);
	await_call(&running);
	close(running.call.abort_fd);
	g_string_free(inbox.received, true);
}
