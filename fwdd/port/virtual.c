#include "fwdd/port/virtual.h"

struct virtual_port {
	struct port port;
	struct port_link link;
};

static struct port_link read_link(struct port *port)
{
	return ((struct virtual_port *)port)->link;
}

void virtual_port_set_link(struct port *port, struct port_link link)
{
	((struct virtual_port *)port)->link = link;
}

void ports_add_virtual(struct ports *ports)
{
	static const struct port_driver driver = {.name = "virtual", .link = read_link};
	struct rte_ether_addr mac = ports->count ? ports->port[0]->mac : (struct rte_ether_addr){0};

	/* The top bit keeps it apart from a device whose address is local already. */
	mac.addr_bytes[0] = (mac.addr_bytes[0] | RTE_ETHER_LOCAL_ADMIN_ADDR) ^ 0x80;
	for (unsigned slot = MAX_PORTS; slot < PORT_SLOTS; slot++) {
		struct virtual_port *virtual = g_aligned_alloc0(1, sizeof(*virtual),
		                                                alignof(struct virtual_port));

		virtual->port = (struct port){&driver, .index = slot, .device = "none", .mac = mac};
		ports->port[slot] = &virtual->port;
	}
}
