/* show ldp neighbor, show ldp session and clear ldp neighbor. */
#include "common/error.h"
#include "mgmtd/op/routing.h"

static vty_t *open_ldpd(const struct call *call, GError **error)
{
	if (node_has(call->config, "protocols ldp interface"))
		return open_daemon("ldpd", error);
	fail(error, "LDP instance is not running");
	return NULL;
}

static json_t *ask_ldpd(const struct call *call, const char *subject, GError **error)
{
	g_autoptr(vty_t) ldpd = open_ldpd(call, error);

	return ldpd ? vty_ask_json(ldpd, error, "show mpls ldp %s json", subject) : NULL;
}

static void write_adjacencies(struct reply *reply, const char *unit, const json_t *source)
{
	json_t *adjacency;
	size_t i;

	json_array_foreach(json_object_get(source, "adjacencies"), i, adjacency) {
		reply_open(reply, "ldp-neighbor");
		reply_text(reply, "ldp-neighbor-address",
		           json_get_string(adjacency, "sourceAddress"));
		reply_text(reply, "interface-name", unit);
		reply_printf(reply, "ldp-label-space-id", "%s:0",
		             json_get_string(adjacency, "lsrId"));
		reply_uint(reply, "ldp-remaining-time",
		           json_get_integer(adjacency, "helloHoldtimeRemaining"));
		reply_close(reply);
	}
}

bool show_ldp_neighbor(struct call *call, GError **error)
{
	const struct network_instance *master = call->network->instances->pdata[0];
	g_autoptr(json_t) discovery = ask_ldpd(call, "discovery detail", error);
	const char *name;
	json_t *source;

	if (!discovery)
		return false;
	reply_open(call->reply, "ldp-neighbor-information");
	json_object_foreach(json_object_get(discovery, "interfaces"), name, source)
		write_adjacencies(call->reply, unit_name(master, name), source);
	json_object_foreach(json_object_get(discovery, "targetedHellos"), name, source)
		write_adjacencies(call->reply, unit_name(master, "lo"), source);
	reply_close(call->reply);
	return true;
}

static void write_session(struct reply *reply, const char *id, const json_t *session)
{
	bool operational = g_strcmp0(json_get_string(session, "state"), "OPERATIONAL") == 0;

	reply_open(reply, "ldp-session");
	reply_text(reply, "ldp-neighbor-address", id);
	reply_text(reply, "ldp-session-state", operational ? "Operational" : "Nonexistent");
	reply_text(reply, "ldp-connection-state", operational ? "Open" : "Closed");
	reply_uint(reply, "ldp-remaining-time", json_get_integer(session, "sessionHoldtime"));
	reply_text(reply, "ldp-session-adv-mode", "DU");
	reply_close(reply);
}

bool show_ldp_session(struct call *call, GError **error)
{
	g_autoptr(json_t) sessions = ask_ldpd(call, "neighbor detail", error);
	const char *id;
	json_t *session;

	if (!sessions)
		return false;
	reply_open(call->reply, "ldp-session-information");
	json_object_foreach(sessions, id, session)
		write_session(call->reply, id, session);
	reply_close(call->reply);
	return true;
}

bool clear_ldp_neighbor(struct call *call, GError **error)
{
	g_autoptr(vty_t) ldpd = open_ldpd(call, error);

	return ldpd && vty_tell(ldpd, "clear mpls ldp neighbor", error);
}
