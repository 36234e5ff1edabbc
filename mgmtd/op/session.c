/* A client's own session. */
#include "mgmtd/rpc/session.h"
#include "mgmtd/rpc/dispatch.h"

static void write_notices(struct call *call, const struct commit_status *status)
{
	struct session *session = call->session;

	if (session->notice_number != status->notice_number)
		reply_text(call->reply, "notice", status->notice);
	session->notice_number = status->notice_number;
	if (g_set_str(&session->known_fault, status->fault) && status->fault)
		reply_printf(call->reply, "notice",
		             "The committed configuration is not in force: %s", status->fault);
}

static bool get_session(struct call *call, GError **error G_GNUC_UNUSED)
{
	g_auto(commit_status_t) status = committer_status(call->session->server->committer);

	reply_open(call->reply, "session-information");
	reply_text(call->reply, "host-name", node_string(call->config, "system host-name", ""));
	if (status.deadline.seconds)
		reply_uint(call->reply, "confirm-seconds",
		           deadline_left(&status.deadline, instant_now()));
	/* A notice may quote the configuration. */
	if (caller_may(call, PERMIT_CONFIGURE, NULL))
		write_notices(call, &status);
	return true;
}

static bool close_session(struct call *call, GError **error G_GNUC_UNUSED)
{
	editor_close(call->session->editor);
	call->session->closing = true;
	return true;
}

const struct operation session_operations[] = {
	{"get-session-information", PERMIT_SESSION, get_session},
	{"close-session", PERMIT_SESSION, close_session},
	{0},
};
