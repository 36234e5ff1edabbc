#include "fwdd/show/ethernet.h"

#include "fwdd/control/forwarder.h"

struct ethernet *ethernet_copy(const struct answer *answer)
{
	struct ethernet *ethernet = answer->request->forwarder->pipeline->ethernet;
	struct ethernet *copy = g_new(struct ethernet, 1);

	pthread_mutex_lock(&ethernet->lock);
	memcpy(copy, ethernet, sizeof(*copy));
	pthread_mutex_unlock(&ethernet->lock);
	return copy;
}

void put_switch_unit(json_t *object, const char *element, const struct ethernet_port *port,
                     const char *suffix)
{
	g_autofree char *name = g_strconcat(port->name, ".0", suffix, NULL);

	put_text(object, element, name);
}

const struct request_handler ethernet_requests[] = {
	{"get-vlan-information", show_vlans},
	{"get-ethernet-switching-table-information", show_stations},
	{"clear-ethernet-switching-table", clear_stations},
	{"get-ethernet-switching-interface-details", show_switch_ports},
	{"get-stp-bridge-information", show_rstp_bridge},
	{"get-stp-interface-information", show_rstp_ports},
	{"get-lacp-interface-information", show_lacp},
	{"get-lldp-neighbors-information", show_lldp_neighbours},
	{"get-vrrp-information", show_vrrp},
	{0},
};
