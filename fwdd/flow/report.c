#include "fwdd/flow/report.h"

#include "fwdd/alg/alg.h"
#include "fwdd/flow/lifetime.h"
#include "fwdd/flow/review.h"

static struct wing_report wing_report(const struct session *session, enum direction direction)
{
	const struct wing *wing = &session->wings[direction];

	return (struct wing_report){
		.key = wing->key,
		.unit = ingress_unit(wing->ingress),
		.zone = session->zones[direction],
		.from_host = wing->flags & WING_FROM_HOST,
		.packets = wing->packets,
		.bytes = wing->bytes,
	};
}

static enum nat_rule_id id_if_translating(const struct nat_rule *rule)
{
	return rule && rule->action != NAT_OFF ? rule->id : NO_NAT_RULE;
}

/* A session has no room for its rules, so they are looked up again. */
static void name_nat_rules(const struct worker *worker, const struct session *session,
                           struct session_report *report)
{
	struct arrival arrival = session_arrival(worker, session);
	struct decision decision;

	if (decide_path(worker->snapshot, worker->options.fib, &arrival, &decision) == DROP_NONE)
		decide_source_nat(worker->snapshot, &decision);
	report->source_nat_rule = id_if_translating(decision.source_nat);
	report->destination_nat_rule = id_if_translating(decision.destination_nat);
}

struct session_report session_report(const struct worker *worker, const struct session *session)
{
	uint32_t timeout = session_timeout(worker, session);
	uint32_t idle = session_idle(session, worker->now);
	struct session_report report = {
		.id = (session_number(&worker->sessions, session) - 1UL) * worker->options.workers +
	              worker->index + 1,
		.in = wing_report(session, FORWARD),
		.out = wing_report(session, REVERSE),
		.policy = session->policy,
		.age = worker->now - session->opened_at,
		.timeout = timeout == TIMEOUT_NEVER ? timeout : timeout - MIN(idle, timeout),
		.max_timeout = timeout,
		.denied = session->flags & SESSION_DENIED,
		.alg = session_has_alg(session) ? alg_name(alg_of(worker, session)) : NULL,
		.related = session->flags & SESSION_RELATED,
	};

	if (report.in.key.protocol == IPPROTO_TCP && !report.denied)
		report.state = tcp_stage_name(&session->tcp);
	/* A session that a commit is closing may hold ids that are gone. */
	if (session->wings[FORWARD].flags & WING_TRANSLATED &&
	    session->generation == worker->snapshot->generation)
		name_nat_rules(worker, session_origin(worker, session), &report);
	return report;
}
