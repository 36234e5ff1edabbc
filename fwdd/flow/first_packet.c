#include "fwdd/flow/first_packet.h"

#include "fwdd/alg/alg.h"
#include "fwdd/flow/lifetime.h"
#include "fwdd/flow/review.h"
#include "fwdd/forward/answer.h"
#include "fwdd/host/inbound.h"
#include "fwdd/host/outbound.h"
#include "fwdd/log/events.h"
#include "fwdd/screen/screen.h"

/* Where Linux's range of client ports begins. */
#define FIRST_CLIENT_PORT 32768

static void count_hit(const struct worker *worker, const struct policy *policy)
{
	if (policy)
		tally_add(policy->tally, worker->index, POLICY_HITS, 1);
}

static void count_hits(const struct worker *worker, const struct decision *decision)
{
	count_hit(worker, decision->zones.policy);
	count_hit(worker, decision->host.policy);
	if (decision->destination_nat)
		tally_add(decision->destination_nat->tally, worker->index, NAT_HITS, 1);
	if (decision->source_nat)
		tally_add(decision->source_nat->tally, worker->index, NAT_HITS, 1);
}

static void reject(struct worker *worker, const struct packet *packet)
{
	if (packet->key.protocol == IPPROTO_TCP)
		answer_with_reset(worker, packet);
	else if (packet->key.protocol == IPPROTO_UDP)
		answer_with_error(worker, packet, ERROR_PORT_CLOSED, 0);
}

static void refuse(struct worker *worker, const struct packet *packet,
                   const struct decision *decision, enum drop_reason reason)
{
	const struct policy *policy = decision_verdict(decision)->policy;

	count_hits(worker, decision);
	if (policy && policy->action != POLICY_PERMIT && policy->log_init)
		log_denial(worker, packet, decision);
	if (reason == DROP_POLICY_REJECT)
		reject(worker, packet);
	else if (reason == DROP_POLICY_DENY && !decision->from_host)
		session_open_denied(worker, packet, decision);
	else if (reason == DROP_NO_ROUTE || reason == DROP_DISCARD_ROUTE)
		answer_unroutable(worker, packet, decision->route.hop);
	drop_packet(worker, packet, reason);
}

static bool is_mid_connection(const struct packet *packet)
{
	return packet->key.protocol == IPPROTO_TCP && !tcp_is_bare_syn(packet);
}

/* A connection may be picked up from its data, but not from its end. */
static bool may_pick_up(const struct packet *packet)
{
	return (packet_tcp(packet)->tcp_flags & (TCP_CONTROL_FLAGS & ~RTE_TCP_SYN_FLAG)) ==
	       RTE_TCP_ACK_FLAG;
}

/* `pinhole` is what let it in, or NULL. */
static struct wing *open_wing(struct worker *worker, const struct packet *packet,
                              const struct decision *decision, const struct pinhole *pinhole,
                              enum drop_reason *reason)
{
	const struct policy *policy = decision_verdict(decision)->policy;
	enum alg alg = decision_alg(decision);
	struct session *session;

	count_hits(worker, decision);
	*reason = alg && !alg_has_room(worker) ? DROP_ALG
	                                       : session_open(worker, packet, decision, &session);
	if (*reason == DROP_NAT_EXHAUSTED)
		tally_add(decision->source_nat->tally, worker->index, NAT_FAILURES, 1);
	if (*reason != DROP_NONE)
		return NULL;
	if (worker->screening)
		screen_note_open(worker, packet, session);
	if (pinhole)
		alg_relate(worker, session, pinhole);
	else if (alg)
		alg_start(worker, session, alg, packet);
	if (policy && (policy->log_init || policy->log_close))
		log_session_open(worker, session, decision);

	struct wing *wing = &session->wings[FORWARD];
	if (session_involves_host(session))
		wing->generation = worker->generation;
	else
		wing_set_route(worker, wing, &decision->route);
	return wing;
}

/* What the router sends as a server opens no session: that would let the client
 * back in after a commit had shut it out. Its own connections are picked up
 * again, so that they outlive a restart of the forwarder. */
static bool expects_replies(const struct packet *packet)
{
	if (is_mid_connection(packet))
		return !(packet->flags & PACKET_SYN) && may_pick_up(packet) &&
		       key_port(&packet->key, SOURCE) >= FIRST_CLIENT_PORT;
	return !(packet->flags & PACKET_ICMP_REPLY);
}

/* Only a policy, or a translation that fails, keeps the router's own packet back. */
static struct wing *admit_from_host(struct worker *worker, struct packet *packet,
                                    const struct decision *decision, enum drop_reason reason)
{
	bool asks = expects_replies(packet);
	struct wing *wing = NULL;

	if (asks && reason == DROP_NONE &&
	    (wing = open_wing(worker, packet, decision, NULL, &reason)))
		return wing;
	if (asks && (reason == DROP_POLICY_DENY || reason == DROP_POLICY_REJECT))
		refuse(worker, packet, decision, DROP_POLICY_DENY);
	else if (asks && decision->source_nat)
		drop_packet(worker, packet, reason);
	else
		send_from_host(worker, packet, packet->key.instance);
	return NULL;
}

/* A permitted packet reaches the router even with no session, so a full table or a
 * restart of the forwarder does not cut its peers off. */
static struct wing *admit_to_host(struct worker *worker, struct packet *packet,
                                  const struct decision *decision)
{
	enum drop_reason reason = DROP_TCP_NOT_SYN;

	if (!host_meter_admits(worker, packet, HOST_UNTRACKED))
		return NULL;
	packet->flags |= PACKET_METERED;

	struct wing *wing = is_mid_connection(packet)
	                            ? NULL
	                            : open_wing(worker, packet, decision, NULL, &reason);
	if (wing)
		return wing;
	if (decision->destination_nat && decision->destination_nat->action != NAT_OFF)
		drop_packet(worker, packet, reason);
	else
		deliver_to_host(worker, packet, decision->query.to.instance->id);
	return NULL;
}

static bool refuse_mid_connection(struct worker *worker, const struct packet *packet,
                                  const struct decision *decision)
{
	const struct zone *zone = decision->query.from.zone;

	if (!is_mid_connection(packet) || !zone ||
	    (worker->snapshot->flow.no_syn_check && may_pick_up(packet)))
		return false;
	if (zone->tcp_rst)
		answer_with_reset(worker, packet);
	drop_packet(worker, packet, DROP_TCP_NOT_SYN);
	return true;
}

static struct wing *admit_transit(struct worker *worker, const struct packet *packet,
                                  const struct decision *decision, const struct pinhole *pinhole)
{
	enum drop_reason reason;
	struct wing *wing = open_wing(worker, packet, decision, pinhole, &reason);

	if (!wing)
		drop_packet(worker, packet, reason);
	return wing;
}

/* A SYN that a screen answers with a cookie comes again, and then needs its pinhole. */
static struct wing *admit_related(struct worker *worker, const struct packet *packet,
                                  const struct decision *decision, const struct pinhole *pinhole)
{
	if (!worker->screening || screen_permitted_packet(worker, packet))
		return admit_transit(worker, packet, decision, pinhole);
	pinhole_add(worker->pipeline->pinholes, &worker->secret, pinhole, worker->now);
	return NULL;
}

struct wing *admit_first_packet(struct worker *worker, struct packet *packet)
{
	struct arrival arrival = {packet->key, packet->ingress, packet->tap, packet->hash};
	struct decision decision;
	struct pinhole pinhole;

	if (worker->screening && !screen_first_packet(worker, packet))
		return NULL;
	if (!(packet->flags & PACKET_OWN) && packet->flags & PACKET_ICMP_REPLY) {
		drop_packet(worker, packet, DROP_ICMP_NO_SESSION);
		return NULL;
	}
	if (alg_expects(worker, packet, &pinhole, &decision))
		return admit_related(worker, packet, &decision, &pinhole);

	enum drop_reason reason =
		flow_decide(worker->snapshot, worker->options.fib, &arrival, &decision);
	if (decision.from_host)
		return admit_from_host(worker, packet, &decision, reason);
	if (reason == DROP_NONE && worker->screening && !screen_permitted_packet(worker, packet))
		return NULL;
	if (decision.to_host && reason == DROP_NONE)
		return admit_to_host(worker, packet, &decision);
	if (refuse_mid_connection(worker, packet, &decision))
		return NULL;
	if (reason != DROP_NONE) {
		refuse(worker, packet, &decision, reason);
		return NULL;
	}

	return admit_transit(worker, packet, &decision, NULL);
}
