#include "fwdd/ethernet/rstp_roles.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

int vector_compare(const struct rstp_vector *a, const struct rstp_vector *b)
{
	return COMPARE(a->root, b->root) ?: COMPARE(a->cost, b->cost) ?: COMPARE(a->bridge, b->bridge) ?: COMPARE(a->port, b->port);
}

struct bpdu rstp_offer(const struct rstp *rstp, const struct rstp_port *port)
{
	struct bpdu offer = rstp->root;

	offer.vector.bridge = rstp->bridge;
	offer.vector.port = port->id;
	return offer;
}

static void choose_root(struct rstp *rstp, const struct ethernet_options *options, port_set running)
{
	uint16_t best_id = 0;

	rstp->root = (struct bpdu){.vector = {rstp->bridge, 0, rstp->bridge},
	                           .times = options->rstp_times};
	rstp->root_port = 0;
	slot_foreach(slot, running) {
		const struct rstp_port *port = &rstp->ports[slot];
		struct bpdu path = port->best;

		if (!port->best_until || is_same_bridge(path.vector.bridge, rstp->bridge) ||
		    options->by_slot[slot]->rstp.never_root ||
		    __builtin_add_overflow(path.vector.cost, port->cost, &path.vector.cost))
			continue;
		if ((vector_compare(&path.vector, &rstp->root.vector) ?: port->id - best_id) < 0) {
			rstp->root = path;
			rstp->root.age++;
			rstp->root.times.hello_time = options->rstp_times.hello_time;
			rstp->root_port = port_bit(slot);
			best_id = port->id;
		}
	}
}

static enum rstp_role role_of(const struct rstp *rstp, unsigned slot, const struct bpdu *offer)
{
	const struct rstp_port *port = &rstp->ports[slot];

	if (rstp->root_port == port_bit(slot))
		return ROLE_ROOT;
	if (!port->best_until || vector_compare(&offer->vector, &port->best.vector) < 0)
		return ROLE_DESIGNATED;
	return is_same_bridge(port->best.vector.bridge, rstp->bridge) ? ROLE_BACKUP
	                                                              : ROLE_ALTERNATE;
}

static void take_role(struct rstp_port *port, enum rstp_role role, uint64_t now_ms)
{
	port->was_backup = port->role == ROLE_BACKUP;
	port->role = role;
	port->state = role == ROLE_ROOT ? port->state : STATE_DISCARDING;
	port->state_since = port->quiet_since = now_ms;
	port->agreed = port->agreeing = false;
	port->news = role == ROLE_DESIGNATED;
}

void rstp_choose_roles(struct rstp *rstp, const struct ethernet_options *options, port_set running,
                       uint64_t now_ms)
{
	choose_root(rstp, options, running);
	slot_foreach(slot, running) {
		struct rstp_port *port = &rstp->ports[slot];
		struct bpdu offer = rstp_offer(rstp, port);
		enum rstp_role role = role_of(rstp, slot, &offer);

		if (role != port->role)
			take_role(port, role, now_ms);
		if (role != ROLE_DESIGNATED)
			continue;

		int order = vector_compare(&offer.vector, &port->best.vector);
		/* The neighbour agreed to a better path than is now on offer. */
		port->agreed &= order <= 0;
		port->news |= order != 0;
		port->best = offer;
		port->best_until = 0;
	}
}
