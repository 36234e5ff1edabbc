/* Sessions that came by a pinhole. The state of each is that pinhole. */
#include "fwdd/alg/states.h"
#include "fwdd/flow/lifetime.h"
#include "fwdd/flow/review.h"

/* Where a flow along this wing of the control session is routed. */
static enum instance_id routed_along(const struct session *control, enum direction along)
{
	return along == FORWARD ? control->routed : control->wings[FORWARD].key.instance;
}

static bool control_is_permitted(struct worker *worker, struct session *control)
{
	struct decision decision;

	if (session_verdict(worker, worker->snapshot, worker->options.fib, control, &decision) !=
	            CLOSE_NONE ||
	    !decision.route.unit)
		return false;
	session_adopt(worker, control, &decision);
	return true;
}

static bool is_zone(const struct zone *zone, enum zone_id id)
{
	return zone && zone->id == id;
}

static bool decide_related(struct worker *worker, const struct packet *packet,
                           const struct pinhole *pinhole, struct decision *decision)
{
	const struct snapshot *snapshot = worker->snapshot;
	const struct session *control = &pinhole->control;
	const struct flow_key *back = &control->wings[!pinhole->along].key;
	struct flow_query *query = &decision->query;
	struct flow_key key = key_reversed(back);

	key.ports[SOURCE] = packet->key.ports[SOURCE];
	key.ports[DESTINATION] = pinhole->port;
	key.instance = routed_along(control, pinhole->along);
	*decision = (struct decision){.key = key, .query = flow_query_of(&key)};
	decision->zones.policy = policy_by_id(snapshot, control->policy, control->generation);
	if (route_find(snapshot, worker->options.fib, key.instance, key.family,
	               key_address(&key, DESTINATION), packet->hash,
	               &decision->route) != DROP_NONE ||
	    decision->route.hop->kind != HOP_FORWARD)
		return false;
	query->from = side_of_ingress(snapshot, packet->ingress, packet->key.instance);
	query->to = side_of_route(&decision->route);
	return is_zone(query->from.zone, control->zones[pinhole->along]) &&
	       is_zone(query->to.zone, control->zones[!pinhole->along]) &&
	       query->to.instance->id == back->instance;
}

bool alg_expects(struct worker *worker, const struct packet *packet, struct pinhole *pinhole,
                 struct decision *decision)
{
	struct pinholes *pinholes = worker->pipeline->pinholes;

	if (packet->flags & PACKET_OWN ||
	    !(packet->key.protocol == IPPROTO_UDP || tcp_is_bare_syn(packet)) ||
	    !pinhole_take(pinholes, &worker->secret, &packet->key, worker->now, pinhole) ||
	    worker->snapshot->flow.alg_disabled[pinhole->alg] ||
	    !control_is_permitted(worker, &pinhole->control))
		return false;
	if (alg_has_room(worker) && decide_related(worker, packet, pinhole, decision))
		return true;
	/* A packet from the wrong zone must not use it up. */
	pinhole_add(pinholes, &worker->secret, pinhole, worker->now);
	return false;
}

void alg_relate(struct worker *worker, struct session *session, const struct pinhole *pinhole)
{
	alg_state_add(worker, session)->related = *pinhole;
	session->flags |= SESSION_RELATED;
}

static struct pinhole *pinhole_of(const struct worker *worker, const struct session *related)
{
	return &alg_state(worker, related)->related;
}

const struct session *alg_control(const struct worker *worker, const struct session *related)
{
	return &pinhole_of(worker, related)->control;
}

void alg_adopt(struct worker *worker, struct session *related, const struct decision *decision)
{
	struct pinhole *pinhole = pinhole_of(worker, related);
	struct session *control = &pinhole->control;

	session_adopt(worker, control, decision);
	session_adopt(worker, related, decision);
	related->zones[FORWARD] = control->zones[pinhole->along];
	related->zones[REVERSE] = control->zones[!pinhole->along];
	related->routed = routed_along(control, pinhole->along);
	related->wings[REVERSE].ingress = control->wings[!pinhole->along].ingress;
}
