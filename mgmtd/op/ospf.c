/* show ospf neighbor and show ospf interface, and clearing the neighbours of either version. */
#include "mgmtd/op/ospf.h"

#include "common/error.h"

/* FRR's word, and Junos's where that differs. */
static const char *const spellings[][2] = {
	{"2-Way", "2Way"},
	{"Backup", "BDR"},
	{"DROther", "DRother"},
	{"Loopback", "DR"},
	{"Point-To-Point", "PtToPt"},
	{"PointToPoint", "PtToPt"},
	{"Twoway", "2Way"},
};

const char *ospf_state(const char *state)
{
	for (unsigned i = 0; i < G_N_ELEMENTS(spellings); i++)
		if (g_strcmp0(state, spellings[i][0]) == 0)
			return spellings[i][1];
	return state;
}

static const struct network_instance *running_instance(const struct call *call, int version,
                                                       GError **error)
{
	const struct network_instance *instance = requested_instance(call, error);
	const struct node *ospf =
		instance ? node_get(instance->node,
	                            version == 2 ? "protocols ospf" : "protocols ospf3")
			 : NULL;

	if (!instance || (node_has(ospf, "area") && !node_has(ospf, "disable")))
		return instance;
	fail(error, "OSPF instance is not running");
	return NULL;
}

json_t *ask_ospf(const struct call *call, int version, const char *subject, GError **error)
{
	const struct network_instance *instance = running_instance(call, version, error);
	if (!instance)
		return NULL;

	g_autofree char *command =
		g_strdup_printf("show %s vrf %s %s json", version == 2 ? "ip ospf" : "ipv6 ospf6",
	                        instance->linux_name, subject);
	g_autoptr(json_t) answer = ask_daemon(version == 2 ? "ospfd" : "ospf6d", command, error);
	return json_incref(json_object_get(answer, instance->linux_name) ?: answer);
}

static void write_neighbor(struct reply *reply, const struct network_instance *instance,
                           const char *id, const json_t *neighbor)
{
	/* "ifl1:10.0.0.1" and "Full/DR" */
	g_auto(GStrv) interface = g_strsplit(json_get_string(neighbor, "ifaceName") ?: "", ":", 2);
	g_auto(GStrv) state = g_strsplit(json_get_string(neighbor, "nbrState") ?: "", "/", 2);

	reply_open(reply, "ospf-neighbor");
	reply_text(reply, "neighbor-address", json_get_string(neighbor, "ifaceAddress"));
	reply_text(reply, "interface-name", unit_name(instance, interface[0]));
	reply_text(reply, "ospf-neighbor-state", ospf_state(state[0]));
	reply_text(reply, "neighbor-id", id);
	reply_uint(reply, "neighbor-priority", json_get_integer(neighbor, "nbrPriority"));
	reply_uint(reply, "activity-timer",
	           json_get_integer(neighbor, "routerDeadIntervalTimerDueMsec") / 1000);
	reply_close(reply);
}

bool show_ospf_neighbor(struct call *call, GError **error)
{
	const struct network_instance *instance = requested_instance(call, NULL);
	g_autoptr(json_t) answer = ask_ospf(call, 2, "neighbor", error);
	const char *id;
	json_t *links, *link;
	size_t i;

	if (!answer)
		return false;
	reply_open(call->reply, "ospf-neighbor-information");
	json_object_foreach(json_object_get(answer, "neighbors"), id, links)
		json_array_foreach(links, i, link)
			write_neighbor(call->reply, instance, id, link);
	reply_close(call->reply);
	return true;
}

static void write_interface(struct reply *reply, const char *name, const json_t *interface)
{
	/* "0.0.0.1 [Stub]" */
	g_auto(GStrv) area = g_strsplit(json_get_string(interface, "area") ?: "", " ", 2);

	reply_open(reply, "ospf-interface");
	reply_text(reply, "interface-name", name);
	reply_text(reply, "ospf-interface-state",
	           ospf_state(json_get_string(interface, "state") ?: "Down"));
	reply_text(reply, "ospf-area", area[0]);
	reply_text(reply, "dr-id", json_get_string(interface, "drId") ?: "0.0.0.0");
	reply_text(reply, "bdr-id", json_get_string(interface, "bdrId") ?: "0.0.0.0");
	reply_uint(reply, "neighbor-count", json_get_integer(interface, "nbrCount"));
	reply_close(reply);
}

bool show_ospf_interface(struct call *call, GError **error)
{
	const struct network_instance *instance = requested_instance(call, NULL);
	g_autoptr(json_t) answer = ask_ospf(call, 2, "interface", error);
	const char *name;
	json_t *interface;

	if (!answer)
		return false;
	reply_open(call->reply, "ospf-interface-information");
	json_object_foreach(json_object_get(answer, "interfaces"), name, interface)
		write_interface(call->reply, unit_name(instance, name), interface);
	reply_close(call->reply);
	return true;
}

static bool clear_neighbors(struct call *call, int version, GError **error)
{
	const struct network_instance *instance = running_instance(call, version, error);
	if (!instance)
		return false;

	g_autofree char *command =
		g_strdup_printf("clear %s vrf %s interface",
	                        version == 2 ? "ip ospf" : "ipv6 ospf6", instance->linux_name);
	return tell_daemon(version == 2 ? "ospfd" : "ospf6d", command, error);
}

bool clear_ospf_neighbor(struct call *call, GError **error)
{
	return clear_neighbors(call, 2, error);
}

bool clear_ospf3_neighbor(struct call *call, GError **error)
{
	return clear_neighbors(call, 3, error);
}
