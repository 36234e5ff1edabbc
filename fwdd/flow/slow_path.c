#include "fwdd/flow/slow_path.h"

#include "fwdd/alg/alg.h"
#include "fwdd/flow/first_packet.h"
#include "fwdd/flow/follow.h"
#include "fwdd/flow/lifetime.h"
#include "fwdd/flow/quoted.h"
#include "fwdd/flow/review.h"
#include "fwdd/forward/answer.h"
#include "fwdd/forward/reassembly.h"
#include "fwdd/forward/steer.h"
#include "fwdd/forward/transmit.h"
#include "fwdd/host/inbound.h"
#include "fwdd/host/outbound.h"
#include "fwdd/packet/tcp_options.h"
#include "fwdd/packet/translate.h"
#include "fwdd/screen/cookies.h"

static void count_for_policy(const struct worker *worker, struct wing *wing, unsigned bytes)
{
	const struct session *session = wing_session(wing);
	const struct policy *policy =
		policy_by_id(worker->snapshot, session->policy, session->generation);
	bool reply = wing_direction(wing) == REVERSE;

	if (!policy)
		return;
	tally_add(policy->tally, worker->index, reply ? POLICY_PACKETS_REPLY : POLICY_PACKETS_IN,
	          1);
	tally_add(policy->tally, worker->index, reply ? POLICY_BYTES_REPLY : POLICY_BYTES_IN,
	          bytes);
}

static enum drop_reason follow_tcp(const struct worker *worker, struct packet *packet,
                                   struct wing *wing)
{
	const struct flow_options *options = &worker->snapshot->flow;

	if (packet->flags & PACKET_SYN && options->tcp_mss)
		tcp_clamp_mss(packet, options->tcp_mss);
	return tcp_follow(&wing_session(wing)->tcp, (enum tcp_side)wing_direction(wing), packet,
	                  options);
}

static enum drop_reason follow_protocol(struct worker *worker, struct packet *packet,
                                        struct wing *wing)
{
	enum drop_reason reason = DROP_NONE;

	if (wing->flags & WING_ALG)
		alg_receive(worker, wing, packet);
	if (packet->key.protocol == IPPROTO_TCP)
		reason = follow_tcp(worker, packet, wing);
	return reason == DROP_NONE && wing->flags & WING_ALG ? alg_follow(worker, wing, packet)
	                                                     : reason;
}

/* A connection that is ending has less time left than the wheel knows. */
static void hasten_end(struct worker *worker, struct session *session)
{
	const struct flow_options *options = &worker->snapshot->flow;
	bool at_once = session->tcp.stage == TCP_ENDED ? options->fin_invalidate_session
	                                               : options->rst_invalidate_session;

	if (tcp_is_over(&session->tcp) && at_once)
		session_close(worker, session, session_natural_end(session));
	else
		session_reschedule(worker, session);
}

/* Returns false if the packet has been dropped. */
static bool may_depart(struct worker *worker, struct packet *packet, struct wing *wing)
{
	if (wing->flags & WING_BLOCKED) {
		drop_packet(worker, packet, wing->rewrite);
		return false;
	}
	if (wing->flags & WING_TO_HOST)
		return packet->flags & PACKET_METERED ||
		       host_meter_admits(worker, packet,
		                         wing_direction(wing) == FORWARD ? HOST_REQUEST
		                                                         : HOST_REPLY);

	struct rewrite *rewrite = &worker->rewrites.entries[wing->rewrite];
	return wing->flags & WING_FROM_HOST || fits(packet, rewrite) ||
	       !refuse_departure(worker, packet, rewrite);
}

static void depart(struct worker *worker, struct packet *packet, struct wing *wing)
{
	const struct flow_key *reply = &wing_opposite(wing)->key;

	note_passage(worker, wing, packet->length + packet->train_bytes);
	if (wing->flags & WING_COUNTED)
		count_for_policy(worker, wing, packet->length + packet->train_bytes);
	if (wing->flags & WING_TRANSLATED)
		translate(packet, reply);
	if (wing->flags & WING_TO_HOST)
		deliver_to_host(worker, packet, reply->instance);
	else if (wing->flags & WING_FROM_HOST)
		send_from_host(worker, packet, reply->instance);
	else if (fits(packet, &worker->rewrites.entries[wing->rewrite]))
		send_fitting(worker, packet, &worker->rewrites.entries[wing->rewrite]);
	else
		send_packet(worker, packet, &worker->rewrites.entries[wing->rewrite]);
}

void pass_by_wing(struct worker *worker, struct packet *packet, struct wing *wing)
{
	struct session *session = wing_session(wing);
	enum tcp_stage stage = session->tcp.stage;

	if (!may_depart(worker, packet, wing) ||
	    (wing->flags & WING_SPLICED && !splice_arrive(worker, packet, wing)))
		return;

	enum drop_reason reason = follow_protocol(worker, packet, wing);
	if (reason != DROP_NONE) {
		drop_packet(worker, packet, reason);
		return;
	}
	if (wing->flags & WING_SPLICED)
		splice_depart(worker, packet, wing, stage);
	depart(worker, packet, wing);
	if (session->tcp.stage != stage && session->tcp.stage > TCP_OPEN)
		hasten_end(worker, session);
}

static struct wing *current_wing(struct worker *worker, const struct packet *packet)
{
	struct wing *wing = sessions_find(&worker->sessions, &packet->key, packet->hash);

	if (!wing)
		return NULL;

	struct session *session = wing_session(wing);
	if (tcp_is_bare_syn(packet) && session->tcp.stage > TCP_OPEN &&
	    packet->ingress == wing->ingress) {
		session_close(worker, session, session_natural_end(session));
		return NULL;
	}
	return wing->generation == worker->generation || wing_refresh(worker, wing) ? wing : NULL;
}

static bool hand_to_claimant(struct worker *worker, struct packet *packet)
{
	unsigned owner;

	if (!may_be_claimed(worker) || packet->flags & PACKET_CLAIMED ||
	    !claim_find(&worker->pipeline->claims, packet->hash, &owner))
		return false;
	packet->flags |= PACKET_CLAIMED;
	hand_off(worker, owner, packet, 1);
	return true;
}

/* The claim has gone since, and a new session belongs where its packets steer. */
static void hand_back(struct worker *worker, struct packet *packet)
{
	packet->flags &= ~PACKET_CLAIMED;
	hand_off(worker, owner_of(worker, &packet->key), packet, 1);
}

/* A query can have the key of the replies to another, if its identifier is chosen so. */
static bool runs_against(const struct packet *packet, const struct wing *wing)
{
	return packet->flags & PACKET_ICMP &&
	       !!(packet->flags & PACKET_ICMP_REPLY) != (wing_direction(wing) == REVERSE);
}

static void follow_or_admit(struct worker *worker, struct packet *packet, struct wing *wing)
{
	enum ingress_verdict verdict = INGRESS_ALLOWED;

	if (wing && runs_against(packet, wing))
		verdict = INGRESS_REFUSED;
	else if (wing && wing->ingress != packet->ingress)
		verdict = wing_review_ingress(worker, wing, packet->ingress);
	if (verdict == INGRESS_CLOSED_SESSION)
		wing = NULL;

	if (verdict == INGRESS_REFUSED && packet->flags & PACKET_OWN)
		send_from_host(worker, packet, packet->key.instance);
	else if (verdict == INGRESS_REFUSED)
		drop_packet(worker, packet, DROP_WRONG_ZONE);
	else if (!wing && packet->flags & PACKET_CLAIMED)
		hand_back(worker, packet);
	else if (wing || (wing = admit_first_packet(worker, packet)))
		pass_by_wing(worker, packet, wing);
}

void follow_slowly(struct worker *worker, struct packet *packet)
{
	if (packet->flags & PACKET_FRAGMENT) {
		reassemble(worker, packet);
		return;
	}

	struct wing *wing = current_wing(worker, packet);
	if (!wing && hand_to_claimant(worker, packet))
		return;
	if (packet->flags & PACKET_ICMP_ERROR)
		follow_error(worker, packet, wing);
	else if (packet->flags & PACKET_GROUP ||
	         (!wing && !(packet->flags & PACKET_OWN) && is_for_link(worker, packet)))
		admit_from_link(worker, packet);
	else
		follow_or_admit(worker, packet, wing);
}
