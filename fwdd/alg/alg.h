/* Application layer gateways: FTP and TFTP.
 *
 * A control session announces a second flow, which then passes with no policy or
 * NAT rule of its own: between the same two hosts and zones, translated alike.
 * Such a related session keeps a copy of its control session. So it may outlive
 * that session, and it closes at the very commit that would close that one. */
#pragma once

#include "fwdd/alg/pinholes.h"
#include "fwdd/flow/decide.h"
#include "fwdd/worker.h"

/* One worker's memory for its control and related sessions. */
struct alg_states *alg_states_new(uint32_t max_sessions);
void alg_states_free(struct alg_states *states);

/* Whether one more session can be given to alg_start() or alg_relate(). */
bool alg_has_room(const struct worker *worker);

/* Makes a new session a control session, if `alg` suits its first packet. */
void alg_start(struct worker *worker, struct session *session, enum alg alg,
               const struct packet *packet);

/* For a packet by a wing that is WING_ALG: first as it arrives, so that TCP is tracked
 * in each sender's own numbers, and then once that has accepted it. */
void alg_receive(struct worker *worker, struct wing *wing, struct packet *packet);
enum drop_reason alg_follow(struct worker *worker, struct wing *wing, struct packet *packet);

/* Whether this first packet was announced. If so, `decision` permits it, and the
 * session opened by that is to be given to alg_relate(). */
bool alg_expects(struct worker *worker, const struct packet *packet, struct pinhole *pinhole,
                 struct decision *decision);
void alg_relate(struct worker *worker, struct session *session, const struct pinhole *pinhole);

/* These two are for a session that is SESSION_RELATED. The second is its session_adopt(). */
const struct session *alg_control(const struct worker *worker, const struct session *related);
void alg_adopt(struct worker *worker, struct session *related, const struct decision *decision);

/* These two are for a session_has_alg(). The second is for when it closes. */
enum alg alg_of(const struct worker *worker, const struct session *session);
void alg_stop(struct worker *worker, struct session *session);

static inline bool session_has_alg(const struct session *session)
{
	return session->wings[FORWARD].flags & WING_ALG || session->flags & SESSION_RELATED;
}

/* The session whose first packet the policies and NAT rules decided on. */
static inline const struct session *session_origin(const struct worker *worker,
                                                   const struct session *session)
{
	return session->flags & SESSION_RELATED ? alg_control(worker, session) : session;
}
