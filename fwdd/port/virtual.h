/* The ports that no device stands behind. */
#pragma once

#include "fwdd/port/port.h"

/* Fills the virtual slots, once the devices are open. All get one MAC address,
 * made from the first device's, which also names the box to RSTP, LACP and LLDP. */
void ports_add_virtual(struct ports *ports);

/* For the control thread: what the driver is to say of this port's link. */
void virtual_port_set_link(struct port *port, struct port_link link);

static inline const struct rte_ether_addr *chassis_mac(const struct ports *ports)
{
	return &ports->port[SWITCH_SLOT]->mac;
}
