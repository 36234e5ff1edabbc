#include "mgmtd/op/routing.h"

#include "common/error.h"

#include <inttypes.h>

#define RESTART_PATIENCE_MS 5000

const struct operation routing_operations[] = {
	{"clear-bgp-neighbor", PERMIT_CLEAR, clear_bgp_neighbor},
	{"clear-ldp-neighbor-information", PERMIT_CLEAR, clear_ldp_neighbor},
	{"get-bgp-summary-information", PERMIT_VIEW, show_bgp_summary},
	{"get-ldp-neighbor-information", PERMIT_VIEW, show_ldp_neighbor},
	{"get-ldp-session-information", PERMIT_VIEW, show_ldp_session},
	{"get-ospf-interface-information", PERMIT_VIEW, show_ospf_interface},
	{"get-ospf-neighbor-information", PERMIT_VIEW, show_ospf_neighbor},
	{"get-route-information", PERMIT_VIEW, show_route},
	{"get-route-summary-information", PERMIT_VIEW, show_route_summary},
	{0},
};

vty_t *open_daemon(const char *daemon, GError **error)
{
	return vty_open(daemon, RESTART_PATIENCE_MS, error);
}

const struct network_instance *requested_instance(const struct call *call, GError **error)
{
	const char *name = xml_text(call->request, "instance") ?: "master";
	const struct network_instance *instance = network_instance(call->network, name);

	if (!instance)
		fail(error, "there is no routing instance '%s'", name);
	return instance;
}

const char *unit_name(const struct network_instance *instance, const char *linux_name)
{
	const struct network_unit *unit =
		instance && linux_name ? network_linux_unit(instance, linux_name) : NULL;

	return unit ? unit->name : linux_name;
}

char *table_name(const struct network_instance *instance, const char *suffix)
{
	if (instance->type == INSTANCE_DEFAULT)
		return g_strdup(suffix);
	return g_strjoin(".", instance->name, suffix, NULL);
}

void reply_age(struct reply *reply, const char *element, int64_t seconds)
{
	g_autofree char *count = g_strdup_printf("%" PRId64, seconds);
	g_autoptr(GString) text = g_string_new(NULL);
	int days = seconds / 86400, hours = seconds / 3600 % 24, minutes = seconds / 60 % 60;

	if (days >= 7)
		g_string_append_printf(text, "%dw", days / 7);
	if (days > 0)
		g_string_append_printf(text, "%dd ", days % 7);
	g_string_append_printf(text, "%02d:%02d:%02d", hours, minutes, (int)(seconds % 60));

	reply_open(reply, element);
	reply_attribute(reply, "junos:seconds", count);
	reply_content(reply, text->str);
	reply_close(reply);
}
