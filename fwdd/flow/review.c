#include "fwdd/flow/review.h"

#include "fwdd/alg/alg.h"
#include "fwdd/flow/lifetime.h"
#include "fwdd/flow/nat.h"

struct arrival session_arrival(const struct worker *worker, const struct session *session)
{
	const struct wing *forward = &session->wings[FORWARD];

	return (struct arrival){
		.key = forward->key,
		.ingress = forward->ingress,
		.hash = flow_hash(&worker->secret, &forward->key),
	};
}

/* An id may have gone to something else since the session was last reviewed. */
static bool ids_still_hold(const struct snapshot *snapshot, const struct session *session)
{
	const struct unit *unit =
		snapshot_unit(snapshot, ingress_unit(session->wings[FORWARD].ingress));

	for (const struct wing *wing = session->wings; wing < session->wings + 2; wing++) {
		const struct instance *instance = snapshot_instance(snapshot, wing->key.instance);
		if (!instance || instance->born > session->generation)
			return false;
	}
	return !unit || unit->born <= session->generation;
}

static bool is_same_zone(const struct zone *zone, const struct session *session,
                         enum direction direction)
{
	return zone && zone->id == session->zones[direction] && zone->born <= session->generation;
}

/* Between the same zones, `policy-rematch` says how much is asked again. */
static enum drop_reason decide_again(const struct worker *worker, const struct snapshot *snapshot,
                                     const struct fib *fib, const struct session *session,
                                     struct decision *decision)
{
	struct arrival arrival = session_arrival(worker, session);
	enum drop_reason reason = decide_path(snapshot, fib, &arrival, decision);
	const struct flow_query *query = &decision->query;

	if (reason != DROP_NONE)
		return reason;
	if (session_involves_host(session) || decision->to_host ||
	    !is_same_zone(query->from.zone, session, FORWARD) ||
	    !is_same_zone(query->to.zone, session, REVERSE))
		return flow_decide(snapshot, fib, &arrival, decision);
	decision->zones.policy =
		policy_recheck(snapshot, session->policy, session->generation, query);
	decide_source_nat(snapshot, decision);
	return decision->zones.policy ? DROP_NONE : DROP_POLICY_DENY;
}

static bool is_for_want_of_route(enum drop_reason reason)
{
	return reason == DROP_NO_ROUTE || reason == DROP_DISCARD_ROUTE || reason == DROP_FAMILY_OFF;
}

/* A route may be back in a moment. But the commit may have taken it away with the
 * router's address, or with the address of a translation. */
static enum close_reason verdict_without_route(const struct snapshot *snapshot,
                                               const struct session *session)
{
	unsigned flags = session->wings[FORWARD].flags;

	if (session->generation == snapshot->generation)
		return CLOSE_NONE;
	if (session->policy != NO_POLICY &&
	    !policy_by_id(snapshot, session->policy, session->generation))
		return CLOSE_POLICY;
	if (flags & WING_TRANSLATED)
		return CLOSE_NAT;
	return flags & WING_TO_HOST ? CLOSE_ROUTE : CLOSE_NONE;
}

enum close_reason session_verdict(const struct worker *worker, const struct snapshot *snapshot,
                                  const struct fib *fib, const struct session *session,
                                  struct decision *decision)
{
	if (session->flags & SESSION_RELATED)
		return ids_still_hold(snapshot, session)
		               ? session_verdict(worker, snapshot, fib,
		                                 alg_control(worker, session), decision)
		               : CLOSE_POLICY;

	const struct wing *forward = &session->wings[FORWARD], *reverse = &session->wings[REVERSE];

	if (session->flags & SESSION_DENIED || !ids_still_hold(snapshot, session) ||
	    snapshot_packet_based(snapshot, forward->key.family))
		return CLOSE_POLICY;

	enum drop_reason reason = decide_again(worker, snapshot, fib, session, decision);
	if (is_for_want_of_route(reason)) {
		decision->route.unit = NULL;
		return verdict_without_route(snapshot, session);
	}
	if (reason != DROP_NONE)
		return CLOSE_POLICY;
	if (decision->to_host != !!(forward->flags & WING_TO_HOST) ||
	    decision->query.to.instance->id != reverse->key.instance)
		return CLOSE_ROUTE;
	return reply_key_stands(decision, &reverse->key) ? CLOSE_NONE : CLOSE_NAT;
}

static bool review(struct worker *worker, struct session *session)
{
	struct decision decision;
	enum close_reason reason =
		session_verdict(worker, worker->snapshot, worker->options.fib, session, &decision);

	if (reason != CLOSE_NONE)
		session_close(worker, session, reason);
	else if (decision.route.unit && session->flags & SESSION_RELATED)
		alg_adopt(worker, session, &decision);
	else if (decision.route.unit)
		session_adopt(worker, session, &decision);
	/* Linux has routes that the forwarder lacks, such as to link-local addresses. */
	else if (session->wings[FORWARD].flags & WING_FROM_HOST)
		session->generation = worker->snapshot->generation;
	return reason == CLOSE_NONE;
}

bool session_outlives_commits(struct worker *worker, struct session *session)
{
	return session->generation == worker->snapshot->generation || review(worker, session);
}

static void settle(const struct worker *worker, struct wing *wing, enum drop_reason reason)
{
	wing->flags = (wing->flags & ~WING_BLOCKED) | (reason != DROP_NONE ? WING_BLOCKED : 0);
	wing->rewrite = reason;
	wing->generation = worker->generation;
}

void wing_set_route(struct worker *worker, struct wing *wing, const struct route *route)
{
	struct rewrite *rewrite = rewrite_for(worker, route->hop, wing->key.family,
	                                      key_address(&wing_opposite(wing)->key, SOURCE));

	settle(worker, wing, DROP_NONE);
	wing->rewrite = rewrite - worker->rewrites.entries;
	if (wing->flags & WING_TRANSLATED && is_plain_translation(&wing->key))
		wing->translation = translation_of(&wing->key, &wing_opposite(wing)->key);
}

static enum drop_reason find_route(const struct worker *worker, struct wing *wing,
                                   struct route *route)
{
	const struct flow_key *back = &wing_opposite(wing)->key;
	enum instance_id instance =
		wing_direction(wing) == FORWARD ? wing_session(wing)->routed : back->instance;

	return route_find(worker->snapshot, worker->options.fib, instance, back->family,
	                  key_address(back, SOURCE), flow_hash(&worker->secret, &wing->key), route);
}

/* Whether the route leads to where the other wing's packets are allowed to come from. */
static bool leads_to_peer(struct wing *wing, const struct route *route)
{
	struct wing *opposite = wing_opposite(wing);
	struct flow_side side = side_of_route(route);

	return route->hop->kind == HOP_FORWARD && side.instance->id == opposite->key.instance &&
	       is_same_zone(side.zone, wing_session(wing), wing_direction(opposite));
}

/* A translation to a unit's address holds only while the flow leaves by that unit. */
static bool has_moved(struct wing *forward, const struct route *route)
{
	return !leads_to_peer(forward, route) ||
	       (forward->flags & WING_TRANSLATED &&
	        ingress_of_route(route) != wing_opposite(forward)->ingress);
}

static bool reroute(struct worker *worker, struct wing *wing)
{
	struct route route;
	enum drop_reason reason = find_route(worker, wing, &route);

	if (reason == DROP_NONE && wing_direction(wing) == FORWARD && has_moved(wing, &route) &&
	    !review(worker, wing_session(wing)))
		return false;
	if (reason == DROP_NONE && !leads_to_peer(wing, &route))
		reason = DROP_WRONG_ZONE;
	if (reason == DROP_NONE)
		wing_set_route(worker, wing, &route);
	else
		settle(worker, wing, reason);
	return true;
}

bool wing_refresh(struct worker *worker, struct wing *wing)
{
	struct session *session = wing_session(wing);

	if (session->flags & SESSION_DENIED)
		return review(worker, session);
	if (!session_outlives_commits(worker, session))
		return false;
	if (session->generation != worker->snapshot->generation)
		settle(worker, wing, DROP_NO_ROUTE);
	else if (session_involves_host(session))
		settle(worker, wing, DROP_NONE);
	else
		return reroute(worker, wing);
	return true;
}

static const struct zone *zone_of(const struct worker *worker, const struct wing *wing,
                                  ingress_t ingress)
{
	return side_of_ingress(worker->snapshot, ingress, wing->key.instance).zone;
}

/* Whether the flow could have begun this way, with its replies going back there. */
static bool may_move_to(struct worker *worker, struct session *session, ingress_t ingress)
{
	struct arrival arrival = session_arrival(worker, session);
	struct decision decision;
	struct route back;

	arrival.ingress = ingress;
	if (flow_decide(worker->snapshot, worker->options.fib, &arrival, &decision) != DROP_NONE)
		return false;
	return decision.to_host ||
	       (find_route(worker, &session->wings[REVERSE], &back) == DROP_NONE &&
	        side_of_route(&back).zone == decision.query.from.zone);
}

static enum ingress_verdict review_request(struct worker *worker, struct wing *wing,
                                           ingress_t ingress)
{
	struct session *session = wing_session(wing);
	bool related = session->flags & SESSION_RELATED;
	bool same_zone = is_same_zone(zone_of(worker, wing, ingress), session, FORWARD);

	/* host-inbound-traffic and NAT rule sets may differ within a zone. */
	if (same_zone && (related || !(wing->flags & (WING_TO_HOST | WING_TRANSLATED)))) {
		wing->ingress = ingress;
		return INGRESS_ALLOWED;
	}
	if (related || !may_move_to(worker, session, ingress))
		return INGRESS_REFUSED;
	wing->ingress = ingress;
	return review(worker, session) && wing_refresh(worker, wing) ? INGRESS_ALLOWED
	                                                             : INGRESS_CLOSED_SESSION;
}

static enum ingress_verdict review_reply(struct worker *worker, struct wing *wing,
                                         ingress_t ingress)
{
	struct session *session = wing_session(wing);
	struct wing *forward = &session->wings[FORWARD];

	/* A reply may be the first to take a route that has moved. */
	if ((forward->generation != worker->generation && !wing_refresh(worker, forward)) ||
	    (wing->generation != worker->generation && !wing_refresh(worker, wing)))
		return INGRESS_CLOSED_SESSION;
	if (!(wing->flags & WING_TO_HOST) &&
	    !is_same_zone(zone_of(worker, wing, ingress), session, REVERSE))
		return INGRESS_REFUSED;
	wing->ingress = ingress;
	return INGRESS_ALLOWED;
}

enum ingress_verdict wing_review_ingress(struct worker *worker, struct wing *wing,
                                         ingress_t ingress)
{
	if (wing_session(wing)->flags & SESSION_DENIED) {
		session_close(worker, wing_session(wing), CLOSE_POLICY);
		return INGRESS_CLOSED_SESSION;
	}
	if (wing->flags & WING_FROM_HOST || ingress == NO_UNIT)
		return INGRESS_REFUSED;
	return wing_direction(wing) == FORWARD ? review_request(worker, wing, ingress)
	                                       : review_reply(worker, wing, ingress);
}
