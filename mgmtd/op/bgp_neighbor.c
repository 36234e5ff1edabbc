/* show bgp neighbor. */
#include "common/array.h"
#include "common/error.h"
#include "mgmtd/op/bgp.h"

struct neighbor {
	const struct network_instance *instance;
	const char *address;
	const struct node *group;
	const json_t *state; /* as bgpd gives it */
};

/* The neighbour's own statement, or else its group's, or else that of all BGP. */
static const struct node *configured(const struct neighbor *neighbor, const char *statement)
{
	return node_get(node_entry(neighbor->group, "neighbor", neighbor->address), statement)
	               ?: node_get(neighbor->group, statement)
	               ?: node_get(node_get(neighbor->instance->node, "protocols bgp"), statement);
}

static void write_words(struct reply *reply, const char *element, const struct node *first)
{
	g_autoptr(GString) words = g_string_new(NULL);

	for (const struct node *word = first; word; word = node_next(word))
		g_string_append_printf(words, "%s%s", word == first ? "" : " ", node_value(word));
	reply_text(reply, element, first ? words->str : NULL);
}

static void write_end(struct reply *reply, const char *element, const char *address,
                      json_int_t port)
{
	if (port > 0)
		reply_printf(reply, element, "%s+%lld", address ?: "", port);
	else
		reply_text(reply, element, address ?: "unspecified");
}

static void write_options(struct reply *reply, const struct neighbor *neighbor)
{
	g_autoptr(GString) families = g_string_new(NULL);

	for (const struct bgp_family *family = bgp_families; family->member; family++)
		if (json_object_get(json_object_get(neighbor->state, "addressFamilyInfo"),
		                    family->member))
			g_string_append_printf(families, "%s%s", families->len ? " " : "",
			                       family->junos);
	reply_open(reply, "bgp-option-information");
	write_words(reply, "export-policy", configured(neighbor, "export"));
	write_words(reply, "import-policy", configured(neighbor, "import"));
	reply_text(reply, "address-families", families->str);
	if (configured(neighbor, "authentication-key"))
		reply_flag(reply, "authentication-configured");
	reply_uint(reply, "holdtime",
	           json_get_integer(neighbor->state, "bgpTimerConfiguredHoldTimeMsecs") / 1000);
	reply_close(reply);
}

static void write_identity(struct reply *reply, const struct neighbor *neighbor)
{
	static const struct member members[] = {{"peer-as", "remoteAs"},
	                                        {"local-as", "localAs"},
	                                        {"peer-state", "bgpState"},
	                                        {"flap-count", "connectionsDropped"},
	                                        {0}};
	const struct node *description = configured(neighbor, "description");
	const json_t *state = neighbor->state;
	bool established = g_strcmp0(json_get_string(state, "bgpState"), "Established") == 0;

	write_end(reply, "peer-address", neighbor->address,
	          established ? json_get_integer(state, "portForeign") : 0);
	write_end(reply, "local-address", json_get_string(state, "hostLocal"),
	          established ? json_get_integer(state, "portLocal") : 0);
	reply_text(reply, "description", description ? node_value(description) : NULL);
	reply_text(reply, "peer-group", node_value(neighbor->group));
	reply_text(reply, "peer-cfg-rti", neighbor->instance->name);
	reply_text(reply, "peer-fwd-rti", neighbor->instance->name);
	reply_text(reply, "peer-type",
	           json_get_bool(state, "nbrInternalLink") ? "Internal" : "External");
	reply_members(reply, state, members);
	/* bgpd counts as a reset the moment before a new neighbour has a family. */
	reply_text(reply, "last-error",
	           established && json_get_integer(state, "connectionsDropped") == 0
	                   ? "None"
	                   : json_get_string(state, "lastNotificationReason")
	                             ?: json_get_string(state, "lastResetDueTo")
	                             ?: "None");
}

static bool write_tables(struct reply *reply, vty_t *bgpd, const struct neighbor *neighbor,
                         GError **error)
{
	for (const struct bgp_family *family = bgp_families; family->member; family++) {
		const json_t *sent = json_object_get(
			json_object_get(neighbor->state, "addressFamilyInfo"), family->member);
		if (!sent)
			continue;

		g_autofree char *table = table_name(neighbor->instance, family->table);
		g_autoptr(json_t) counts = bgp_count_routes(bgpd, neighbor->instance, family,
		                                            neighbor->address, error);
		if (!counts)
			return false;
		reply_open(reply, "bgp-rib");
		reply_text(reply, "name", table);
		reply_uint(reply, "active-prefix-count", json_get_integer(counts, "active"));
		reply_uint(reply, "received-prefix-count", json_get_integer(counts, "accepted"));
		reply_uint(reply, "accepted-prefix-count", json_get_integer(counts, "accepted"));
		reply_uint(reply, "suppressed-prefix-count", 0);
		reply_uint(reply, "advertised-prefix-count",
		           json_get_integer(sent, "sentPrefixCounter"));
		reply_close(reply);
	}
	return true;
}

static void write_session(struct reply *reply, const json_t *state)
{
	static const struct member ids[] = {
		{"peer-id", "remoteRouterId"}, {"local-id", "localRouterId"}, {0}};
	static const struct member messages[] = {{"input-messages", "totalRecv"},
	                                         {"input-updates", "updatesRecv"},
	                                         {"output-messages", "totalSent"},
	                                         {"output-updates", "updatesSent"},
	                                         {0}};

	reply_members(reply, state, ids);
	reply_uint(reply, "active-holdtime",
	           json_get_integer(state, "bgpTimerHoldTimeMsecs") / 1000);
	reply_uint(reply, "keepalive-interval",
	           json_get_integer(state, "bgpTimerKeepAliveIntervalMsecs") / 1000);
	reply_text(reply, "bfd-operational-state",
	           json_get_string(json_object_get(state, "peerBfdInfo"), "status"));
	reply_members(reply, json_object_get(state, "messageStats"), messages);
}

static bool write_neighbor(struct reply *reply, vty_t *bgpd, const struct neighbor *neighbor,
                           GError **error)
{
	reply_open(reply, "bgp-peer");
	write_identity(reply, neighbor);
	write_options(reply, neighbor);
	if (g_strcmp0(json_get_string(neighbor->state, "bgpState"), "Established") == 0) {
		write_session(reply, neighbor->state);
		if (!write_tables(reply, bgpd, neighbor, error))
			return false;
	}
	reply_close(reply);
	return true;
}

static bool write_instance(struct call *call, vty_t *bgpd, const struct network_instance *instance,
                           unsigned *count, GError **error)
{
	const char *wanted = xml_text(call->request, "neighbor-address"), *address;
	g_autoptr(json_t) all =
		vty_ask_json(bgpd, error, "show bgp vrf %s neighbors json", instance->linux_name);
	json_t *state;

	json_object_foreach(all, address, state) {
		const struct neighbor neighbor = {instance, address,
		                                  bgp_group_of(instance, address), state};

		if (!neighbor.group || (wanted && !g_str_equal(wanted, address)))
			continue;
		if (!write_neighbor(call->reply, bgpd, &neighbor, error))
			return false;
		++*count;
	}
	return all;
}

bool show_bgp_neighbor(struct call *call, GError **error)
{
	const struct network_instance *only = requested_instance(call, error);
	g_autoptr(vty_t) bgpd = only ? open_daemon("bgpd", error) : NULL;
	const char *wanted = xml_text(call->request, "neighbor-address");
	unsigned count = 0;

	if (!bgpd)
		return false;
	reply_open(call->reply, "bgp-information");
	array_foreach(const struct network_instance, instance, call->network->instances)
		if ((instance == only || !xml_child(call->request, "instance")) &&
		    node_has(instance->node, "protocols bgp group") &&
		    !write_instance(call, bgpd, instance, &count, error))
			return false;
	reply_close(call->reply);
	return count || !wanted || fail(error, "%s is not a BGP neighbour", wanted);
}
