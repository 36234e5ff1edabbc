/* show route forwarding-table: the routes that zebra has selected, and so fed to fwdd. */
#include "common/array.h"
#include "common/error.h"
#include "common/netns.h"
#include "mgmtd/op/route_table.h"

static const char *hop_type(const json_t *route, const json_t *hop)
{
	const char *drop = json_get_string(hop, "drop");

	if (drop)
		return g_str_equal(drop, "Reject") ? "rjct" : "dscd";
	if (g_str_equal(json_get_string(route, "protocol"), "local"))
		return "locl";
	if (g_str_equal(json_get_string(hop, "interface") ?: HOST_TUNNEL, HOST_TUNNEL))
		return "rtbl";
	return json_get_string(hop, "gateway") ? "ucst" : "rslv";
}

static void write_hop(struct call *call, const json_t *route, const json_t *hop)
{
	const char *type = hop_type(route, hop);
	g_autofree char *pushes = g_str_equal(json_get_string(route, "protocol"), "bgp")
	                                  ? pushes_text(json_object_get(hop, "labels"))
	                                  : NULL;

	reply_open(call->reply, "nh");
	reply_text(call->reply, "to", json_get_string(hop, "gateway"));
	reply_text(call->reply, "nh-type", pushes ?: type);
	if (!g_str_equal(type, "rtbl"))
		reply_text(call->reply, "via",
		           unit_name(network_linux_instance(call->network,
		                                            json_get_string(hop, "vrf") ?: ""),
		                     json_get_string(hop, "interface")));
	reply_close(call->reply);
}

static void write_entry(struct call *call, const char *prefix, const json_t *route)
{
	const char *protocol = json_get_string(route, "protocol");
	json_t *hop;
	size_t i;

	reply_open(call->reply, "rt-entry");
	reply_text(call->reply, "rt-destination", prefix);
	reply_text(call->reply, "destination-type",
	           g_str_equal(protocol, "connected") || g_str_equal(protocol, "local") ? "intf"
	                                                                                : "user");
	json_array_foreach(json_object_get(route, "hops"), i, hop)
		write_hop(call, route, hop);
	reply_close(call->reply);
}

static void write_page(struct call *call, const json_t *page)
{
	json_t *destination, *route;
	size_t i, j;

	json_array_foreach(page, i, destination)
		json_array_foreach(json_object_get(destination, "routes"), j, route)
			if (json_get_bool(route, "selected"))
				write_entry(call, json_get_string(destination, "prefix"), route);
}

/* `only` is an address or a prefix to look up, or NULL. */
static bool write_table(struct call *call, const struct route_query *query,
                        const struct network_instance *instance, int family,
                        const struct ip_prefix *only, GError **error)
{
	g_autoptr(json_t) page = NULL;

	reply_open(call->reply, "route-table");
	reply_printf(call->reply, "table-name", "%s.%s",
	             instance->type == INSTANCE_DEFAULT ? "default" : instance->name,
	             family == AF_INET ? "inet" : "inet6");
	reply_text(call->reply, "address-family", family == AF_INET ? "Internet" : "Internet6");
	do {
		g_autoptr(json_t) previous = g_steal_pointer(&page);
		page = read_zebra_page(query, instance, only ? "matching" : "within",
		                       only ?: &(struct ip_prefix){family}, previous, error);
		write_page(call, page);
	} while (!only && json_array_size(page) > 0 && reply_wanted(call->reply));
	reply_close(call->reply);
	return page;
}

bool show_forwarding_table(struct call *call, GError **error)
{
	static const int families[] = {AF_INET, AF_INET6};
	const char *text = xml_text(call->request, "destination");
	const char *table = xml_text(call->request, "table");
	const struct network_instance *wanted =
		table ? network_instance(call->network,
	                                 g_str_equal(table, "default") ? "master" : table)
		      : NULL;
	struct ip_prefix only = {0};

	if (table && !wanted)
		return fail(error, "there is no routing instance '%s'", table);

	g_autoptr(vty_t) zebra = open_daemon("zebra", error);
	if (!zebra)
		return false;
	if (text && ip_parse(text, &only))
		only = ip_network(&only);
	reply_open(call->reply, "forwarding-table-information");
	array_foreach(const struct network_instance, instance, call->network->instances)
		for (unsigned i = 0; i < G_N_ELEMENTS(families); i++)
			if ((!wanted || instance == wanted) &&
			    (!text || only.family == families[i]) &&
			    !write_table(call, &(struct route_query){call->network, zebra},
			                 instance, families[i], text ? &only : NULL, error))
				return false;
	reply_close(call->reply);
	return true;
}
