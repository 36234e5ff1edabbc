/* show ospf neighbor and show ospf interface. */
#include "common/error.h"
#include "mgmtd/op/routing.h"

/* FRR's word, and Junos's where that differs. */
static const char *const spellings[][2] = {
	{"2-Way", "2Way"},
	{"Backup", "BDR"},
	{"DROther", "DRother"},
	{"Loopback", "DR"},
	{"Point-To-Point", "PtToPt"},
};

static const char *junos_state(const char *state)
{
	for (unsigned i = 0; i < G_N_ELEMENTS(spellings); i++)
		if (g_strcmp0(state, spellings[i][0]) == 0)
			return spellings[i][1];
	return state;
}

/* One member of ospfd's answer about an instance. */
static json_t *ask_ospfd(const struct network_instance *instance, const char *subject,
                         const char *member, GError **error)
{
	g_autoptr(vty_t) ospfd = open_daemon("ospfd", error);
	g_autoptr(json_t) answer = ospfd ? vty_ask_json(ospfd, error, "show ip ospf vrf %s %s json",
	                                                instance->linux_name, subject)
	                                 : NULL;
	json_t *of_instance = json_object_get(answer, instance->linux_name) ?: answer;

	if (answer && !json_object_get(of_instance, member))
		fail(error, "OSPF instance is not running");
	return json_incref(json_object_get(of_instance, member));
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
	reply_text(reply, "ospf-neighbor-state", junos_state(state[0]));
	reply_text(reply, "neighbor-id", id);
	reply_uint(reply, "neighbor-priority", json_get_integer(neighbor, "nbrPriority"));
	reply_uint(reply, "activity-timer",
	           json_get_integer(neighbor, "routerDeadIntervalTimerDueMsec") / 1000);
	reply_close(reply);
}

bool show_ospf_neighbor(struct call *call, GError **error)
{
	const struct network_instance *instance = requested_instance(call, error);
	g_autoptr(json_t) neighbors =
		instance ? ask_ospfd(instance, "neighbor", "neighbors", error) : NULL;
	const char *id;
	json_t *links, *link;
	size_t i;

	if (!neighbors)
		return false;
	reply_open(call->reply, "ospf-neighbor-information");
	json_object_foreach(neighbors, id, links)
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
	           junos_state(json_get_string(interface, "state") ?: "Down"));
	reply_text(reply, "ospf-area", area[0]);
	reply_text(reply, "dr-id", json_get_string(interface, "drId") ?: "0.0.0.0");
	reply_text(reply, "bdr-id", json_get_string(interface, "bdrId") ?: "0.0.0.0");
	reply_uint(reply, "neighbor-count", json_get_integer(interface, "nbrCount"));
	reply_close(reply);
}

bool show_ospf_interface(struct call *call, GError **error)
{
	const struct network_instance *instance = requested_instance(call, error);
	g_autoptr(json_t) interfaces =
		instance ? ask_ospfd(instance, "interface", "interfaces", error) : NULL;
	const char *name;
	json_t *interface;

	if (!interfaces)
		return false;
	reply_open(call->reply, "ospf-interface-information");
	json_object_foreach(interfaces, name, interface)
		write_interface(call->reply, unit_name(instance, name), interface);
	reply_close(call->reply);
	return true;
}
