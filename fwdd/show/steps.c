#include "fwdd/show/steps.h"

#include "fwdd/flow/nat_mapping.h"
#include "fwdd/policy/host_inbound.h"
#include "fwdd/show/row.h"
#include "fwdd/show/words.h"

static G_GNUC_PRINTF(3, 4) json_t *add_step(json_t *steps, const char *stage, const char *format,
                                            ...)
{
	json_t *step = put_child(steps, "step");
	va_list arguments;

	put_text(step, "stage", stage);
	va_start(arguments, format);
	json_object_set_new(step, "result", json_vsprintf(format, arguments));
	va_end(arguments);
	return step;
}

/* `kind` is "statement" for the one that decided, or "missing" for one that would have helped. */
#define cite(step, kind, ...) json_object_set_new(step, kind, json_sprintf(__VA_ARGS__))

static const char *family_word(const struct trial *trial)
{
	return trial->flow.family == AF_INET ? "inet" : "inet6";
}

static char *endpoint_text(const struct flow_key *key, enum end end)
{
	struct ip_text address = ip_address_text(key->family, key_address(key, end));

	return protocol_has_ports(key->protocol)
	               ? g_strdup_printf("%s/%u", address.text, key_port(key, end))
	               : g_strdup(address.text);
}

/* Returns whether the packet goes on to the router. */
static bool add_switch(json_t *steps, const struct trial *trial)
{
	const char *place = trial->port ? trial->port->name : trial->unit->name;

	if (trial->switched)
		add_step(steps, "Switch",
		         "%s, VLAN %u: it stays in the VLAN, and meets no policy or filter", place,
		         trial->vlan_id);
	else if (!trial->port)
		return true;
	else if (trial->key.family)
		add_step(steps, "Switch", "%s, VLAN %u, to the router", place, trial->vlan_id);
	else if (trial->reason == DROP_WRONG_VLAN && !trial->vlan_id)
		add_step(steps, "Switch", "%s takes no untagged frames; give a vlan-id", place);
	else
		add_step(steps, "Switch", "%s, VLAN %u: refused", place, trial->vlan_id);
	return trial->key.family;
}

static void add_filter(json_t *steps, const char *stage, const struct trial *trial,
                       enum trial_filter place)
{
	const struct filter_chain *chain = trial->filters[place].chain;
	const struct filter_term *term = trial->filters[place].verdict.term;

	if (!chain)
		return;
	if (!term) {
		add_step(steps, stage, "discard: no term of %s has a verdict",
		         chain->filters.items[chain->filters.count - 1]->name);
		return;
	}

	const char *filter = trial->filters[place].verdict.filter->name;
	json_t *step = add_step(steps, stage, "%s by term %s%s%s%s",
	                        term->action == FILTER_ACCEPT    ? "accept"
	                        : term->action == FILTER_DISCARD ? "discard"
	                                                         : "reject",
	                        term->name, term->instance ? ", to routing instance " : "",
	                        term->instance ? term->instance->name : "",
	                        term->policer ? ", within its policer's limit" : "");
	cite(step, "statement", "firewall family %s filter %s term %s", family_word(trial), filter,
	     term->name);
}

static void add_ingress(json_t *steps, const struct trial *trial)
{
	const struct unit *unit = trial->unit;
	json_t *step = trial->vrf
	                       ? add_step(steps, "Ingress", "%s, label %u, routing instance %s",
	                                  unit->name, trial->vrf->table_label, trial->vrf->name)
	                       : add_step(steps, "Ingress", "%s, routing instance %s", unit->name,
	                                  instance_word(trial->snapshot, unit->instance));

	if (!trial->admitted && trial->reason == DROP_FAMILY_OFF)
		cite(step, "missing", "interfaces %s family %s", unit->name,
		     trial->vrf ? "mpls" : family_word(trial));
	else if (!trial->admitted)
		add_step(steps, "Unit", "%s",
		         unit->disabled              ? "disabled"
		         : unit->port == SWITCH_SLOT ? "no VLAN has it"
		                                     : "its port is absent");
	else if (snapshot_packet_based(trial->snapshot, trial->key.family))
		add_step(steps, "Firewall", "off: family %s is packet-based", family_word(trial));
}

static void add_zone(json_t *steps, const char *stage, const struct flow_side *side)
{
	if (!side->unit)
		return;
	if (!side->zone) {
		cite(add_step(steps, stage, "none"), "missing",
		     "security zones security-zone ZONE interfaces %s", side->unit->name);
		return;
	}
	json_t *step = add_step(steps, stage, "%s", side->zone->name);
	if (side->zone == side->unit->zone)
		cite(step, "statement", "security zones security-zone %s interfaces %s",
		     side->zone->name, side->unit->name);
	else
		cite(step, "statement", "security zones security-zone %s vrf %s", side->zone->name,
		     side->instance->name);
}

static void add_screen(json_t *steps, const struct trial *trial)
{
	const struct zone *zone = trial->decision.query.from.zone;

	if (!zone || !zone->screen)
		return;

	const char *name = zone->screen->name;
	if (trial->caught_by == SCREEN_CHECKS)
		cite(add_step(steps, "Screen", "passes %s, unless its rate, flags or options fail",
		              name),
		     "statement", "security zones security-zone %s screen %s", zone->name, name);
	else
		cite(add_step(steps, "Screen", "%s %s", name,
		              trial->reason == DROP_SCREEN ? "refuses it" : "raises an alarm"),
		     "statement", "security screen ids-option %s %s", name,
		     screen_checks[trial->caught_by].statement);
}

static void add_destination_nat(json_t *steps, const struct decision *decision)
{
	const struct nat_rule *rule = decision->destination_nat;
	if (!rule)
		return;

	g_autofree char *destination = endpoint_text(&decision->key, DESTINATION);
	json_t *step = rule->action == NAT_OFF
	                       ? add_step(steps, "Destination NAT", "off")
	                       : add_step(steps, rule->mapping ? "Static NAT" : "Destination NAT",
	                                  "destination becomes %s", destination);
	cite(step, "statement", "security nat %s", rule->path);
}

static char *hop_text(const struct route *route)
{
	static const char *const kinds[] = {
		[HOP_BROADCAST] = "broadcast",
		[HOP_TABLE] = "next-table, in a loop",
		[HOP_DISCARD] = "discard",
		[HOP_REJECT] = "reject",
	};
	const struct next_hop *hop = route->hop;
	const char *unit = route->unit ? route->unit->name : "a unit that is gone";

	if (hop->kind == HOP_LOCAL)
		return g_strdup_printf("local, on %s", unit);
	if (hop->kind != HOP_FORWARD)
		return g_strdup(kinds[hop->kind]);
	if (!hop->gateway_family)
		return g_strdup_printf("direct, via %s", unit);
	return g_strdup_printf("to %s via %s",
	                       ip_address_text(hop->gateway_family, hop->gateway).text, unit);
}

static void add_labels(json_t *steps, const struct next_hop *hop)
{
	g_autoptr(GString) text = g_string_new(NULL);

	for (unsigned i = hop->label_count; i > 0; i--)
		g_string_append_printf(text, "%sPush %u", text->len ? ", " : "",
		                       hop->labels[i - 1]);
	if (hop->label_count)
		add_step(steps, "Labels", "%s%s", text->str, hop->label_count > 1 ? "(top)" : "");
}

static void add_route(json_t *steps, const struct trial *trial)
{
	const struct route *route = &trial->decision.route;
	if (!route->table)
		return;

	bool is_default = route->table == trial->snapshot->instances.items;
	g_autofree char *table = g_strdup_printf("%s%s%s.0", is_default ? "" : route->table->name,
	                                         is_default ? "" : ".", family_word(trial));
	if (route->table->id != trial->decision.key.instance)
		add_step(steps, "Route", "next-table %s", table);
	if (!route->hop) {
		add_step(steps, "Route", "none in %s", table);
		return;
	}
	g_autofree char *hop = hop_text(route);
	json_t *step = add_step(steps, "Route", "%s in %s, %s", ip_prefix_text(&trial->prefix).text,
	                        table, hop);
	if (trial->reason == DROP_FAMILY_OFF && route->unit)
		cite(step, "missing", "interfaces %s family %s", route->unit->name,
		     route->hop->label_count ? "mpls" : family_word(trial));
	add_labels(steps, route->hop);
}

static void add_policy(json_t *steps, const char *stage, const struct trial *trial,
                       const struct policy *policy)
{
	if (!policy)
		return;

	const struct flow_query *query = &trial->decision.query;
	json_t *step =
		policy == policy_default(&trial->snapshot->policies)
			? add_step(steps, stage, "%s: no policy from zone %s to zone %s matches",
	                           action_word(policy->action), query->from.zone->name,
	                           query->to.zone->name)
			: add_step(steps, stage, "%s by %s", action_word(policy->action),
	                           policy->name);
	cite(step, "statement", "security policies %s", policy->path);
}

static void add_host_inbound(json_t *steps, const struct trial *trial)
{
	const struct decision *decision = &trial->decision;
	const struct flow_side *to = &decision->query.to;
	const struct policy *before = decision->zones.policy;

	if (!decision->to_host || !to->zone || trial->reason == DROP_MARTIAN ||
	    (before && before->action != POLICY_PERMIT))
		return;
	if (trial->reason != DROP_HOST_INBOUND) {
		add_step(steps, "Host inbound", "allowed by the host-inbound-traffic of %s",
		         to->unit->name);
		return;
	}
	json_t *step = add_step(steps, "Host inbound", "refused by the host-inbound-traffic of %s",
	                        to->unit->name);
	g_autofree char *level = to->unit->own_host_inbound
	                                 ? g_strconcat(" interfaces ", to->unit->name, NULL)
	                                 : g_strdup("");
	cite(step, "missing", "security zones security-zone %s%s host-inbound-traffic %s",
	     to->unit->zone->name, level,
	     host_inbound_statement(trial->snapshot, &decision->query));
}

static json_t *add_new_source(json_t *steps, const struct decision *decision)
{
	const struct nat_rule *rule = decision->source_nat;
	struct flow_key key = decision->key;

	if (rule->action == NAT_OFF)
		return add_step(steps, "Source NAT", "off");
	if (rule->action == NAT_INTERFACE)
		return add_step(steps, "Source NAT", "source becomes the address of %s",
		                decision->route.unit->name);
	if (rule->action == NAT_POOL)
		return add_step(steps, "Source NAT", "source becomes an address of pool %s",
		                rule->pool->name);
	map_source(rule->mapping, &key);
	g_autofree char *source = endpoint_text(&key, SOURCE);
	return add_step(steps, "Static NAT", "source becomes %s", source);
}

static void add_alg(json_t *steps, const struct trial *trial)
{
	enum alg alg = decision_alg(&trial->decision);

	if (alg && trial->reason == DROP_NONE)
		add_step(steps, "ALG", "%s, which also lets its data flows pass", alg_name(alg));
}

static void add_egress(json_t *steps, const struct trial *trial)
{
	char mac[RTE_ETHER_ADDR_FMT_SIZE] = "not resolved yet";

	if (trial->resolved)
		rte_ether_format_addr(mac, sizeof(mac), &trial->neighbour);
	if (trial->reason == DROP_NONE && !trial->decision.to_host)
		add_step(steps, "Egress", "%s, neighbour %s", trial->decision.route.unit->name,
		         mac);
}

static void add_verdict(json_t *steps, const struct trial *trial)
{
	if (trial->reason == DROP_NONE) {
		put_text(steps, "verdict",
		         trial->decision.to_host ? "delivered to the router" : "forwarded");
		return;
	}
	put_text(steps, "verdict", "dropped");
	put_text(steps, "drop-reason", drop_name(trial->reason));
	put_text(steps, "drop-meaning", drop_meaning(trial->reason));
}

json_t *trial_steps(const struct trial *trial)
{
	const struct decision *decision = &trial->decision;
	json_t *steps = json_object();

	if (!add_switch(steps, trial)) {
		add_verdict(steps, trial);
		return steps;
	}
	add_ingress(steps, trial);
	add_filter(steps, "Input filter", trial, TRIAL_INPUT);
	add_zone(steps, "From zone", &decision->query.from);
	add_screen(steps, trial);
	add_destination_nat(steps, decision);
	add_route(steps, trial);
	add_zone(steps, "To zone", &decision->query.to);
	add_policy(steps, "Policy", trial, decision->zones.policy);
	add_host_inbound(steps, trial);
	add_policy(steps, "Host policy", trial, decision->host.policy);
	if (decision->source_nat)
		cite(add_new_source(steps, decision), "statement", "security nat %s",
		     decision->source_nat->path);
	add_filter(steps, "Host filter", trial, TRIAL_HOST);
	add_filter(steps, "Output filter", trial, TRIAL_OUTPUT);
	add_alg(steps, trial);
	add_egress(steps, trial);
	add_verdict(steps, trial);
	return steps;
}
