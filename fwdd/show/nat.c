/* `show security nat`. */
#include "common/error.h"
#include "fwdd/show/session_walk.h"
#include "fwdd/show/show.h"
#include "fwdd/show/words.h"

static const struct {
	const char *word;
	const char *reply, *entry, *action, *hits;
} kinds[NAT_KINDS] = {
	[NAT_KIND_STATIC] = {"static", "static-nat-rule-information", "static-nat-rule-entry",
                             "static-nat-rule-action", "static-nat-rule-hits-entry"},
	[NAT_KIND_DESTINATION] = {"destination", "destination-nat-rule-information",
                                  "destination-nat-rule-entry", "destination-nat-rule-action",
                                  "destination-nat-rule-hits-entry"},
	[NAT_KIND_SOURCE] = {"source", "source-nat-rule-detail-information",
                             "source-nat-rule-entry", "source-nat-rule-action",
                             "source-nat-rule-hits-entry"},
};

static void count_session(const struct session_report *session, void *context)
{
	uint32_t *counts = context;

	counts[session->source_nat_rule]++;
	counts[session->destination_nat_rule]++;
}

/* By rule id. */
static uint32_t *count_sessions(struct answer *answer)
{
	uint32_t *counts = g_new0(uint32_t, NAT_RULE_ID_LIMIT);

	walk_sessions(answer, &(struct session_walk){.take = count_session, .context = counts});
	return counts;
}

static const char *member_name(const struct snapshot *snapshot, enum nat_scope_kind kind,
                               const void *member)
{
	if (kind == SCOPE_INTERFACE)
		return ((const struct unit *)member)->name;
	if (kind == SCOPE_ZONE)
		return ((const struct zone *)member)->name;
	if (kind == SCOPE_ROUTING_GROUP)
		return ((const struct vrf_group *)member)->name;
	return instance_word(snapshot, member);
}

static void put_scope(json_t *row, const struct snapshot *snapshot, const char *kind_element,
                      const char *name_element, const struct nat_scope *scope)
{
	static const char *const words[SCOPE_ANY + 1] = {"interface", "zone", "routing group",
	                                                 "routing instance"};

	put_text(row, kind_element, words[scope->kind]);
	list_foreach(member, scope->members)
		put_another(row, name_element, member_name(snapshot, scope->kind, *member));
}

static void put_addresses(json_t *row, const char *element, const struct address_match *side)
{
	list_foreach(address, side->any_of) {
		list_foreach(range, (*address)->ranges)
			put_another(row, element, range_words(range).text);
		list_foreach(wildcard, (*address)->wildcards)
			put_another(row, element, wildcard_words(wildcard).text);
	}
}

static void put_services(json_t *row, application_list applications)
{
	list_foreach(application, applications) {
		if ((*application)->name) {
			put_another(row, "rule-application", (*application)->name);
			continue;
		}
		list_foreach(term, (*application)->terms) {
			g_autofree char *text = g_strdup_printf(
				"%s from %s to %s", protocol_words(term->protocol).text,
				ports_words(term->source).text,
				ports_words(term->destination).text);
			put_another(row, "rule-application", text);
		}
	}
}

static void put_action(json_t *row, const struct snapshot *snapshot, const char *element,
                       const struct nat_rule *rule)
{
	const struct nat_mapping *mapping = rule->mapping;

	if (!mapping) {
		put_text(row, element,
		         rule->pool                ? rule->pool->name
		         : rule->action == NAT_OFF ? "off"
		                                   : "interface");
		return;
	}
	put_text(row, element, range_words(&mapping->inside).text);
	if (mapping->inside_ports.last - mapping->inside_ports.first != UINT16_MAX)
		put_text(row, "rule-host-ports", ports_words(mapping->inside_ports).text);
	if (mapping->instance)
		put_text(row, "rule-host-routing-instance",
		         instance_word(snapshot, mapping->instance));
}

static void put_hits(json_t *row, const struct nat_rule *rule, uint32_t sessions)
{
	uint64_t failures = tally_sum(rule->tally, NAT_FAILURES);
	uint64_t hits = MAX(tally_sum(rule->tally, NAT_HITS), failures);

	put_number(row, "rule-translation-hits", hits);
	put_number(row, "succ-hits", hits - failures);
	put_number(row, "failed-hits", failures);
	put_number(row, "concurrent-hits", sessions);
}

static json_t *rule_row(const struct snapshot *snapshot, enum nat_kind kind,
                        const struct nat_rule *rule, unsigned position, uint32_t sessions)
{
	json_t *row = json_object();

	put_text(row, "rule-name", rule->name);
	put_text(row, "rule-set-name", rule->set->name);
	put_number(row, "rule-id", rule->id);
	put_number(row, "rule-matching-position", position);
	put_scope(row, snapshot, "rule-from-context", "rule-from-context-name", &rule->set->from);
	put_scope(row, snapshot, "rule-to-context", "rule-to-context-name", &rule->set->to);
	put_addresses(row, "rule-source-address", &rule->match.source);
	put_addresses(row, "rule-destination-address", &rule->match.destination);
	put_services(row, rule->match.applications);
	put_action(row, snapshot, kinds[kind].action, rule);
	put_hits(put_child(row, kinds[kind].hits), rule, sessions);
	return row;
}

static bool write_rules(struct answer *answer, enum nat_kind kind, GError **error)
{
	const struct nat *nat = &answer->snapshot->nat;
	g_autofree uint32_t *sessions = count_sessions(answer);
	unsigned total = 0, position = 0, shown = 0;

	list_foreach(set, nat->sets[kind])
		total += set->count;
	answer_open(answer, kinds[kind].reply);
	if (!answer_argument(answer, "rule-name"))
		answer_write(answer, "total-rules", json_integer(total));

	list_foreach(set, nat->sets[kind])
		for (uint32_t i = 0; i < set->count; i++) {
			const struct nat_rule *rule = &nat->rules.items[set->first + i];

			position++;
			if (!answer_selects(answer, "rule-name", rule->name))
				continue;
			answer_write(answer, kinds[kind].entry,
			             rule_row(answer->snapshot, kind, rule, position,
			                      sessions[rule->id]));
			shown++;
		}
	return shown || !answer_argument(answer, "rule-name") ||
	       fail(error, "there is no %s NAT rule '%s'", kinds[kind].word,
	            answer_argument(answer, "rule-name"));
}

ANSWER(show_source_nat_rules)
{
	return write_rules(answer, NAT_KIND_SOURCE, error);
}

ANSWER(show_destination_nat_rules)
{
	return write_rules(answer, NAT_KIND_DESTINATION, error);
}

ANSWER(show_static_nat_rules)
{
	return write_rules(answer, NAT_KIND_STATIC, error);
}

static void put_pool_use(json_t *row, const struct nat *nat, const struct nat_pool *pool,
                         const uint32_t *sessions)
{
	uint64_t hits = 0, in_use = 0;

	list_foreach(rule, nat->rules)
		if (rule->pool == pool) {
			hits += tally_sum(rule->tally, NAT_HITS);
			in_use += sessions[rule->id];
		}
	put_number(row, "address-pool-hits", hits);
	put_number(row, "pool-sessions", in_use);
}

static json_t *pool_row(const struct snapshot *snapshot, const struct nat_pool *pool,
                        const uint32_t *sessions)
{
	json_t *row = json_object();

	put_text(row, "pool-name", pool->name);
	put_number(row, "pool-id", pool->id);
	if (pool->instance)
		put_text(row, "routing-instance-name", instance_word(snapshot, pool->instance));
	put_text(row, "pool-port",
	         pool->keep_port ? "no translation" : ports_words(pool->ports).text);
	if (pool->source)
		put_text(row, "source-pool-address-assignment",
		         pool->paired ? "paired" : "no-paired");
	put_number(row, "total-pool-address", pool->address_count);
	put_pool_use(row, &snapshot->nat, pool, sessions);
	list_foreach(range, pool->addresses) {
		json_t *child = put_child(row, pool->source ? "source-pool-address-range"
		                                            : "destination-pool-address-range");
		put_text(child, "address-range-low",
		         number_words(range->family, range->first).text);
		put_text(child, "address-range-high",
		         number_words(range->family, range->last).text);
	}
	return row;
}

static bool write_pools(struct answer *answer, bool source, GError **error)
{
	g_autofree uint32_t *sessions = count_sessions(answer);
	unsigned total = 0, shown = 0;

	list_foreach(pool, answer->snapshot->nat.pools)
		total += pool->source == source;
	answer_open(answer, source ? "source-nat-pool-detail-information"
	                           : "destination-nat-pool-information");
	if (!answer_argument(answer, "pool-name"))
		answer_write(answer, "total-pools", json_integer(total));

	list_foreach(pool, answer->snapshot->nat.pools)
		if (pool->source == source && answer_selects(answer, "pool-name", pool->name)) {
			answer_write(answer,
			             source ? "source-nat-pool-info-entry"
			                    : "destination-nat-pool-entry",
			             pool_row(answer->snapshot, pool, sessions));
			shown++;
		}
	return shown || !answer_argument(answer, "pool-name") ||
	       fail(error, "there is no %s NAT pool '%s'", source ? "source" : "destination",
	            answer_argument(answer, "pool-name"));
}

ANSWER(show_source_nat_pools)
{
	return write_pools(answer, true, error);
}

ANSWER(show_destination_nat_pools)
{
	return write_pools(answer, false, error);
}

static bool write_summary(struct answer *answer, enum nat_kind kind, GError **error)
{
	g_autofree char *element = g_strdup_printf("%s-nat-summary-information", kinds[kind].word);

	answer_open(answer, element);
	if (!write_pools(answer, kind == NAT_KIND_SOURCE, error))
		return false;
	answer_close(answer);
	return write_rules(answer, kind, error);
}

ANSWER(show_source_nat_summary)
{
	return write_summary(answer, NAT_KIND_SOURCE, error);
}

ANSWER(show_destination_nat_summary)
{
	return write_summary(answer, NAT_KIND_DESTINATION, error);
}

ANSWER(clear_nat_counters)
{
	const struct nat *nat = &answer->snapshot->nat;

	for (enum nat_kind kind = 0; kind < NAT_KINDS; kind++) {
		if (!answer_argument(answer, kinds[kind].word))
			continue;
		list_foreach(set, nat->sets[kind])
			for (uint32_t i = set->first; i < set->first + set->count; i++)
				if (answer_selects(answer, "rule-name", nat->rules.items[i].name))
					tally_clear(nat->rules.items[i].tally);
	}
	return true;
}
