#include "fwdd/control/ethernet.h"

#include "fwdd/port/virtual.h"
#include "fwdd/snapshot/snapshot.h"

static void tick(struct worker *worker, void *states)
{
	ethernet_tick(worker, states);
}

void read_link_states(struct forwarder *forwarder, struct link_states *states)
{
	const struct snapshot *snapshot = forwarder->snapshot;
	struct port *const *ports = forwarder->ports.port;
	bool in_use = ethernet_ports_in_use(&snapshot->ethernet);

	*states = (struct link_states){.of[SWITCH_SLOT].up = true, .of[TUNNEL_SLOT].up = true};
	for (unsigned i = 0; i < forwarder->ports.count; i++)
		states->of[i] = ports[i]->driver->link(ports[i]);
	/* One more tick after the last use clears what was learned. */
	if (in_use || forwarder->ethernet_in_use)
		forwarder_visit(forwarder, 0, tick, states);
	forwarder->ethernet_in_use = in_use;
	slot_foreach(slot, VIRTUAL_PORTS)
		virtual_port_set_link(ports[slot], states->of[slot]);
}
