/* The flow of control: terms fall through to the next term, the next policy, and
 * at last the default action of the place where the chain is used. */
#include "routing/compile/policy_parts.h"

#define MAX_ENTRIES 65535

struct step {
	const struct node *reference; /* to its policy, in the chain */
	const struct node *then;
	GPtrArray *conditions;
	unsigned first_entry;
};

static const char *const default_actions[] = {
	[BGP_IMPORT] = "permit", [BGP_EXPORT] = "deny", [VPN_SESSION_EXPORT] = "permit",
	[VRF_IMPORT] = "deny",   [VRF_EXPORT] = "deny", [OSPF_EXPORT] = "deny",
};

static const struct {
	const char *junos, *frr, *tag;
} sources[] = {
	{"direct", "connected", "1"},
	{"static", "static", "2"},
	{"ospf", "ospf", "3"},
};

const char *policy_tag(const char *protocol)
{
	for (unsigned i = 0; i < G_N_ELEMENTS(sources); i++)
		if (g_str_equal(protocol, sources[i].junos))
			return sources[i].tag;
	return "untagged";
}

const struct node *policy_lookup(const struct scope *scope, const char *kind,
                                 const struct node *reference)
{
	return node_entry(node_get(scope->config, "policy-options"), kind, node_value(reference));
}

struct policy_name policy_define(const struct policy_use *use, const char *commands)
{
	g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, commands, -1);
	g_autoptr(GString) named = g_string_new(commands);
	struct policy_name name;

	g_snprintf(name.text, sizeof name.text, "policy-%s", digest);
	g_string_replace(named, "@", name.text, 0);
	stanza_add_text(scope_daemon(use->scope, use->place == OSPF_EXPORT ? "ospfd" : "bgpd"),
	                named->str);
	return name;
}

/* A policy's own `from` and `then` are a last term without a name. */
static GPtrArray *terms_of(const struct scope *scope, const struct node *reference)
{
	const struct node *policy = policy_lookup(scope, "policy-statement", reference);
	GPtrArray *terms = g_ptr_array_new();

	node_foreach(term, policy, "term")
		g_ptr_array_add(terms, (void *)term);
	if (policy)
		g_ptr_array_add(terms, (void *)policy);
	return terms;
}

static void free_step(void *step)
{
	g_ptr_array_unref(((struct step *)step)->conditions);
	g_free(step);
}

/* Numbers the entries from `*next_entry` on, and leaves there the first that is free. */
static GPtrArray *plan_steps(const struct policy_use *use, const struct node *chain,
                             unsigned *next_entry)
{
	GPtrArray *steps = g_ptr_array_new_with_free_func(free_step);

	for (const struct node *reference = chain; reference; reference = node_next(reference)) {
		g_autoptr(GPtrArray) terms = terms_of(use->scope, reference);

		array_foreach(const struct node, term, terms) {
			struct step step = {reference, node_get(term, "then"), NULL, *next_entry};
			if (!step.then)
				continue;
			step.conditions = policy_conditions(use, node_get(term, "from"));
			*next_entry += step.conditions->len;
			g_ptr_array_add(steps, g_memdup2(&step, sizeof step));
		}
	}
	return steps;
}

/* Where a route goes on to after a step that neither accepts nor rejects it. */
static unsigned entry_after(const GPtrArray *steps, const struct step *step, unsigned end)
{
	if (!g_str_equal(node_string(step->then, "next", "term"), "policy"))
		return step->first_entry + step->conditions->len;
	array_foreach(const struct step, later, steps)
		if (later->first_entry > step->first_entry && later->reference != step->reference)
			return later->first_entry;
	return end;
}

static void write_step(GString *map, const struct policy_use *use, const struct step *step,
                       unsigned onward)
{
	g_autofree char *actions = policy_actions(use, step->then);
	bool reject = node_has(step->then, "reject");
	unsigned entry = step->first_entry;

	array_foreach(const char, clauses, step->conditions) {
		g_string_append_printf(map, "route-map @ %s %u\n%s%s", reject ? "deny" : "permit",
		                       entry++, clauses, reject ? "" : actions);
		if (!reject && !node_has(step->then, "accept"))
			g_string_append_printf(map, " on-match goto %u\n", onward);
	}
}

struct policy_name policy_compile(const struct policy_use *use, const struct node *chain)
{
	g_autoptr(GString) map = g_string_new(NULL);
	unsigned entry = 1;

	if (use->local_vrfs)
		array_foreach(const struct network_instance, vrf, use->local_vrfs)
			g_string_append_printf(map, "route-map @ %s %u\n match source-vrf %s\n",
			                       use->local_verdict, entry++, vrf->linux_name);

	g_autoptr(GPtrArray) steps = plan_steps(use, chain, &entry);
	array_foreach(const struct step, step, steps)
		write_step(map, use, step, entry_after(steps, step, entry));

	if (use->place == BGP_EXPORT)
		g_string_append_printf(map, "route-map @ permit %u\n match tag untagged\n",
		                       entry++);
	/* With no policy, a VRF's targets alone decide. */
	g_string_append_printf(
		map, "route-map @ %s %u\n",
		!chain && use->place == VRF_IMPORT ? "permit" : default_actions[use->place], entry);
	if (entry > MAX_ENTRIES)
		report_error(use->scope->report, chain,
		             "these policies make %u rules, and FRR takes %d; use fewer terms",
		             entry, MAX_ENTRIES);
	return policy_define(use, map->str);
}

void policy_offer_routes(const struct scope *scope, struct stanza *address_family, int family)
{
	const struct policy_use use = {scope, BGP_EXPORT, family};

	for (unsigned i = 0; i < G_N_ELEMENTS(sources); i++) {
		g_autofree char *map = g_strdup_printf(
			"route-map @ permit 1\n set origin igp\n set tag %s\n", sources[i].tag);

		if (family == AF_INET || !g_str_equal(sources[i].junos, "ospf"))
			stanza_add(address_family, "redistribute %s\troute-map %s", sources[i].frr,
			           policy_define(&use, map).text);
	}
}

void policy_find_targets(const struct scope *scope, const struct node *chain, bool matched,
                         GPtrArray *targets)
{
	for (const struct node *reference = chain; reference; reference = node_next(reference)) {
		g_autoptr(GPtrArray) terms = terms_of(scope, reference);

		array_foreach(const struct node, term, terms) {
			if (matched) {
				find_community_targets(scope, node_get(term, "from community"),
				                       targets);
			} else {
				find_community_targets(scope, node_get(term, "then community add"),
				                       targets);
				find_community_targets(scope, node_get(term, "then community set"),
				                       targets);
			}
		}
	}
}

static bool matches_every_route(const struct node *from)
{
	const struct node *filter = node_get(from, "route-filter");

	return !from || (filter && g_str_has_suffix(node_value(filter), "/0") &&
	                 (node_has(filter, "orlonger") || node_has(filter, "longer")));
}

void policy_check_load_balancing(const struct scope *scope)
{
	node_foreach(reference, scope->config, "routing-options forwarding-table export") {
		g_autoptr(GPtrArray) terms = terms_of(scope, reference);

		array_foreach(const struct node, term, terms)
			if (node_has(term, "then") &&
			    (!node_has(term, "then load-balance") ||
			     !matches_every_route(node_get(term, "from"))))
				report_unsupported(
					scope->report, reference,
					"Savin shares the flows of every route among equal "
					"paths, so "
					"this policy can only say 'then load-balance', for "
					"all routes");
	}
}
