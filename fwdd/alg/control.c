#include "fwdd/alg/control.h"

#include "fwdd/alg/states.h"

static const struct gateway {
	void (*receive)(struct control *control, struct wing *wing, struct packet *packet);
	enum drop_reason (*follow)(struct worker *worker, struct control *control,
	                           struct wing *wing, struct packet *packet);
} gateways[ALG_COUNT] = {
	[ALG_FTP] = {ftp_receive, ftp_follow},
	[ALG_TFTP] = {NULL, tftp_follow},
};

void alg_start(struct worker *worker, struct session *session, enum alg alg,
               const struct packet *packet)
{
	/* In a connection that is picked up midway, nobody can tell where a line starts. */
	if (packet->key.protocol == IPPROTO_TCP && !tcp_is_bare_syn(packet))
		return;
	alg_state_add(worker, session)->control = (struct control){alg};
	session->wings[FORWARD].flags |= WING_ALG;
	session->wings[REVERSE].flags |= WING_ALG;
}

void alg_receive(struct worker *worker, struct wing *wing, struct packet *packet)
{
	struct control *control = &alg_state(worker, wing_session(wing))->control;

	if (gateways[control->alg].receive)
		gateways[control->alg].receive(control, wing, packet);
}

enum drop_reason alg_follow(struct worker *worker, struct wing *wing, struct packet *packet)
{
	struct control *control = &alg_state(worker, wing_session(wing))->control;

	return gateways[control->alg].follow(worker, control, wing, packet);
}

static void close_pinhole(struct worker *worker, struct control *control,
                          const struct session *session)
{
	struct pinholes *pinholes = worker->pipeline->pinholes;
	struct pinhole taken;

	/* Once ours has been used, another session may have come by the same key. */
	if (control->pinhole.family &&
	    pinhole_take(pinholes, &worker->secret, &control->pinhole, worker->now, &taken) &&
	    !key_equal(&taken.control.wings[FORWARD].key, &session->wings[FORWARD].key))
		pinhole_add(pinholes, &worker->secret, &taken, worker->now);
	control->pinhole.family = 0;
}

bool control_expect(struct worker *worker, struct control *control, struct wing *wing,
                    uint16_t port, uint16_t seen_port)
{
	struct wing *back = wing_opposite(wing);
	struct pinhole pinhole = {
		.control = *wing_session(wing),
		.key = back->key,
		.port = port,
		.along = wing_direction(back),
		.alg = control->alg,
		.ends_at = worker->now + PINHOLE_SECONDS,
	};

	close_pinhole(worker, control, wing_session(wing));
	pinhole.key.ports[DESTINATION] = seen_port;
	if (!pinhole_add(worker->pipeline->pinholes, &worker->secret, &pinhole, worker->now))
		return false;
	control->pinhole = pinhole.key;
	return true;
}

enum alg alg_of(const struct worker *worker, const struct session *session)
{
	const union alg_state *state = alg_state(worker, session);

	return session->flags & SESSION_RELATED ? state->related.alg : state->control.alg;
}

void alg_stop(struct worker *worker, struct session *session)
{
	if (!(session->flags & SESSION_RELATED))
		close_pinhole(worker, &alg_state(worker, session)->control, session);
	alg_state_remove(worker, session);
}
