#include "fwdd/snapshot/placement.h"

#include "common/port_name.h"

static uint16_t slot_named(const struct snapshot *snapshot, const struct chassis *chassis,
                           const char *name)
{
	for (unsigned i = 0; i < chassis->port_count; i++)
		if (g_str_equal(chassis->port_names[i], name))
			return i;
	slot_foreach(slot, snapshot->ethernet.bundles)
		if (g_str_equal(snapshot->ethernet.by_slot[slot]->name, name))
			return slot;
	if (is_tunnel_name(name))
		return TUNNEL_SLOT;
	return is_switch_port_name(name) ? SWITCH_SLOT : PORT_ABSENT;
}

static uint16_t choose_slot(const struct snapshot *snapshot, const struct chassis *chassis,
                            const struct snapshot *previous, const struct ethernet_port *port)
{
	uint16_t slot = slot_named(previous ?: snapshot, chassis, port->name);
	port_set taken = snapshot->ethernet.bundles | (previous ? previous->ethernet.bundles : 0);

	if (slot != PORT_ABSENT || !port->bundle.enabled)
		return slot;
	for (slot = FIRST_BUNDLE_SLOT; taken & port_bit(slot); slot++)
		continue;
	return slot;
}

static void enter_port(struct ethernet_options *ethernet, const struct ethernet_port *port)
{
	port_set bit = port_bit(port->slot);

	ethernet->by_slot[port->slot] = port;
	ethernet->switched |= port->switching.enabled ? bit : 0;
	ethernet->in_rstp |= port->rstp.enabled ? bit : 0;
	ethernet->bundles |= port->bundle.enabled ? bit : 0;
	ethernet->bundled |= port->member_of ? bit : 0;
	ethernet->in_lldp |= port->lldp ? bit : 0;
	if (port->member_of)
		((struct ethernet_port *)port->member_of)->members |= bit;
	list_foreach(vlan, ethernet->vlans)
		if (carries_vlan(&port->switching, vlan->id) && !port->disabled)
			ethernet->vlan_ports[vlan->id] |= bit;
}

void place_ports_and_units(struct snapshot *snapshot, const struct chassis *chassis,
                           const struct snapshot *previous)
{
	struct ethernet_options *ethernet = &snapshot->ethernet;

	snapshot->port_count = chassis->port_count;
	snapshot->units_by_vlan = g_malloc0_n(PORT_SLOTS, sizeof(*snapshot->units_by_vlan));
	ethernet->vlan_ports = g_new0(port_set, VLAN_COUNT);
	list_foreach(port, ethernet->ports) {
		port->slot = choose_slot(snapshot, chassis, previous, port);
		if (port->slot != PORT_ABSENT)
			enter_port(ethernet, port);
	}
	for (unsigned i = 0; ethernet->lldp.on_unconfigured_ports && i < chassis->port_count; i++)
		ethernet->in_lldp |= ethernet->by_slot[i] ? 0 : port_bit(i);
	list_foreach(unit, snapshot->units) {
		unit->port = slot_named(snapshot, chassis, unit->port_name);
		if (unit->port != PORT_ABSENT && !unit->disabled)
			snapshot->units_by_vlan[unit->port][unit->vlan_id] = unit;
	}
	list_foreach(group, ethernet->vrrp_groups)
		if (group->unit->port != PORT_ABSENT)
			ethernet->in_vrrp |= port_bit(group->unit->port);
}

void placement_free(struct snapshot *snapshot)
{
	g_free(snapshot->ethernet.vlan_ports);
	g_free(snapshot->units_by_vlan);
}
