#include "fwdd/log/events.h"

#include "fwdd/flow/report.h"
#include "fwdd/log/journal.h"
#include "fwdd/match/match.h"

static const char *const close_reasons[] = {
	[CLOSE_IDLE] = "idle Timeout",
	[CLOSE_AGED_EARLY] = "aged out early",
	[CLOSE_TCP_FIN] = "TCP FIN",
	[CLOSE_TCP_CLIENT_RESET] = "TCP CLIENT RST",
	[CLOSE_TCP_SERVER_RESET] = "TCP SERVER RST",
	[CLOSE_CLEARED] = "CLI",
	[CLOSE_POLICY] = "policy delete",
	[CLOSE_NAT] = "NAT rule delete",
	[CLOSE_ROUTE] = "route change",
};

static void copy_name(struct event_name *name, const char *text)
{
	g_strlcpy(name->text, text, sizeof name->text);
}

/* By the first of these that the flow meets. Returns false if there is none. */
static bool name_service(struct event *event, application_list applications)
{
	struct flow_query query = flow_query_of(&event->session.in.key);

	list_foreach(application, applications)
		if (!g_str_equal((*application)->name, "any") &&
		    applications_term((application_list){.items = application, .count = 1},
		                      &query)) {
			copy_name(&event->service, (*application)->name);
			return true;
		}
	return false;
}

static void name_policy(struct event *event, const struct snapshot *snapshot,
                        const struct policy *policy)
{
	copy_name(&event->policy, policy->name);
	if (!name_service(event, policy->match.applications))
		name_service(event, snapshot->well_known);
}

static void name_nat_rule(struct event_nat_rule *named, const struct snapshot *snapshot,
                          enum nat_rule_id id, const char *kind)
{
	const struct nat_rule *rule = id == NO_NAT_RULE ? NULL : snapshot->nat.rules_by_id[id];

	if (rule) {
		named->kind = rule->action == NAT_STATIC ? "static rule" : kind;
		copy_name(&named->name, rule->name);
	}
}

/* A commit that closes a session may have deleted any of these. */
static void describe_session(struct event *event, const struct worker *worker,
                             const struct session *session)
{
	const struct snapshot *snapshot = worker->snapshot;
	const struct policy *policy = policy_by_id(snapshot, session->policy, session->generation);

	event->session = session_report(worker, session);
	if (policy)
		name_policy(event, snapshot, policy);
	else
		event->policy = worker->logged_policies[session->policy];

	const struct unit *unit = snapshot_unit(snapshot, event->session.in.unit);
	if (unit && unit->born <= session->generation)
		copy_name(&event->unit, unit->name);
	for (enum direction direction = FORWARD; direction <= REVERSE; direction++) {
		const struct zone *zone = snapshot_zone(snapshot, session->zones[direction]);
		if (zone && zone->born <= session->generation)
			copy_name(&event->zones[direction], zone->name);
	}
	name_nat_rule(&event->nat[SOURCE], snapshot, event->session.source_nat_rule, "source rule");
	name_nat_rule(&event->nat[DESTINATION], snapshot, event->session.destination_nat_rule,
	              "destination rule");
}

void log_session_open(struct worker *worker, struct session *session,
                      const struct decision *decision)
{
	const struct policy *policy = decision_verdict(decision)->policy;
	struct event *event =
		policy->log_init ? journal_draft(worker->journal, EVENT_CREATE) : NULL;

	if (policy->log_close) {
		session->flags |= SESSION_LOGGED;
		copy_name(&worker->logged_policies[policy->id], policy->name);
	}
	if (event) {
		describe_session(event, worker, session);
		journal_publish(worker->journal);
	}
}

void log_session_close(struct worker *worker, const struct session *session,
                       enum close_reason reason)
{
	struct event *event = journal_draft(worker->journal, EVENT_CLOSE);

	if (event) {
		describe_session(event, worker, session);
		event->reason = close_reasons[reason];
		journal_publish(worker->journal);
	}
}

static struct event *draft_for_packet(struct worker *worker, enum event_kind kind,
                                      const struct packet *packet, const struct zone *zone)
{
	const struct unit *unit = snapshot_unit(worker->snapshot, ingress_unit(packet->ingress));
	struct event *event = journal_draft(worker->journal, kind);

	if (event) {
		event->session.in.key = packet->key;
		copy_name(&event->unit, unit ? unit->name : "");
		copy_name(&event->zones[FORWARD], zone->name);
	}
	return event;
}

void log_denial(struct worker *worker, const struct packet *packet, const struct decision *decision)
{
	const struct policy *policy = decision_verdict(decision)->policy;
	const struct zone *host = worker->snapshot->junos_host;
	bool to_host = decision->to_host && decision->host.policy;
	struct event *event = draft_for_packet(
		worker, EVENT_DENY, packet, decision->from_host ? host : decision->query.from.zone);

	if (event) {
		name_policy(event, worker->snapshot, policy);
		copy_name(&event->zones[REVERSE], (to_host ? host : decision->query.to.zone)->name);
		event->reason = policy->action == POLICY_REJECT ? "policy reject" : "policy deny";
		journal_publish(worker->journal);
	}
}

void log_screen_alarm(struct worker *worker, const struct packet *packet, const struct zone *zone,
                      enum screen_check check)
{
	struct event *event = draft_for_packet(worker, EVENT_SCREEN, packet, zone);

	if (event) {
		event->reason = screen_checks[check].alarm;
		event->dropped = !zone->screen->alarm_without_drop;
		journal_publish(worker->journal);
	}
}
