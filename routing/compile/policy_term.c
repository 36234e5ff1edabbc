/* The `from` and the `then` of one term. */
#include "routing/compile/policy_parts.h"

static GPtrArray *new_alternatives(void)
{
	return g_ptr_array_new_with_free_func(g_free);
}

/* Narrows `sets` to the routes that also match one of `alternatives`, and frees those. */
static void require_one_of(GPtrArray **sets, GPtrArray *alternatives)
{
	GPtrArray *product = new_alternatives();

	array_foreach(const char, set, *sets)
		array_foreach(const char, alternative, alternatives)
			g_ptr_array_add(product, g_strconcat(set, alternative, NULL));
	g_ptr_array_unref(alternatives);
	g_ptr_array_unref(*sets);
	*sets = product;
}

static GPtrArray *protocol_alternatives(const struct policy_use *use, const struct node *from)
{
	GPtrArray *alternatives = new_alternatives();

	node_foreach(protocol, from, "protocol") {
		if (!use->protocol)
			g_ptr_array_add(alternatives,
			                g_strdup_printf(" match tag %s\n",
			                                policy_tag(node_value(protocol))));
		else if (g_str_equal(use->protocol, node_value(protocol)))
			g_ptr_array_add(alternatives, g_strdup(""));
	}
	return alternatives;
}

typedef char *condition_fn(const struct policy_use *use, const struct node *reference);

/* Only BGP's routes have attributes, and only bgpd can see them. */
static GPtrArray *attribute_alternatives(const struct policy_use *use, const struct node *first,
                                         condition_fn *condition)
{
	GPtrArray *alternatives = new_alternatives();

	if (use->place != OSPF_EXPORT)
		for (const struct node *name = first; name; name = node_next(name))
			g_ptr_array_add(alternatives, condition(use, name));
	else if (g_str_equal(use->protocol, "bgp"))
		report_unsupported(
			use->scope->report, first,
			"FRR cannot match this in a policy that OSPF exports; match prefixes");
	return alternatives;
}

GPtrArray *policy_conditions(const struct policy_use *use, const struct node *from)
{
	const char *family = use->family == AF_INET ? "inet" : "inet6";
	g_autofree char *prefixes = prefix_condition(use, from);
	GPtrArray *sets = new_alternatives();

	if (g_str_equal(node_string(from, "family", family), family) && prefixes)
		g_ptr_array_add(sets, g_steal_pointer(&prefixes));
	if (node_has(from, "protocol"))
		require_one_of(&sets, protocol_alternatives(use, from));
	if (sets->len && node_has(from, "community"))
		require_one_of(&sets, attribute_alternatives(use, node_get(from, "community"),
		                                             community_condition));
	if (sets->len && node_has(from, "as-path"))
		require_one_of(&sets, attribute_alternatives(use, node_get(from, "as-path"),
		                                             as_path_condition));
	return sets;
}

#define AT(place) (1u << (place))
#define IMPORTING (AT(BGP_IMPORT) | AT(VRF_IMPORT))
#define IN_BGP (IMPORTING | AT(BGP_EXPORT) | AT(VPN_SESSION_EXPORT) | AT(VRF_EXPORT))

/* Actions that pass their value on. Elsewhere than at `places`, they mean nothing in Junos. */
static const struct {
	const char *statement, *clause;
	unsigned places;
} settings[] = {
	{"metric metric", " set metric %s\n", IN_BGP | AT(OSPF_EXPORT)},
	{"preference preference", " set distance %s\n", IMPORTING},
	{"local-preference local-preference", " set local-preference %s\n", IN_BGP},
	{"origin", " set origin %s\n", IN_BGP},
	{"external type", " set metric-type type-%s\n", AT(OSPF_EXPORT)},
};

static void add_prepend(const struct policy_use *use, const struct node *prepend, GString *clauses)
{
	g_auto(GStrv) words = g_strsplit(node_value(prepend), " ", -1);
	g_autoptr(GString) path = g_string_new(NULL);
	guint64 number;

	for (char **word = words; *word; word++) {
		if (g_ascii_string_to_unsigned(*word, 10, 1, UINT32_MAX, &number, NULL))
			g_string_append_printf(path, " %" G_GUINT64_FORMAT, number);
		else if (**word)
			report_error(use->scope->report, prepend,
			             "'%s' is not an AS number; give numbers with spaces between",
			             *word);
	}
	if (path->len)
		g_string_append_printf(clauses, " set as-path prepend%s\n", path->str);
}

char *policy_actions(const struct policy_use *use, const struct node *then)
{
	GString *clauses = g_string_new(NULL);

	for (unsigned i = 0; i < G_N_ELEMENTS(settings); i++)
		if (node_has(then, settings[i].statement) && (settings[i].places & AT(use->place)))
			g_string_append_printf(clauses, settings[i].clause,
			                       node_string(then, settings[i].statement, NULL));
	if (AT(use->place) & IN_BGP) {
		add_community_actions(use, node_get(then, "community"), clauses);
		if (node_has(then, "as-path-prepend"))
			add_prepend(use, node_get(then, "as-path-prepend"), clauses);
	}
	/* On the way out, FRR's peer-address is this router's end of the session. */
	if (node_has(then, "next-hop self") && use->place == BGP_EXPORT)
		g_string_append_printf(clauses, " set %s next-hop peer-address\n",
		                       use->family == AF_INET ? "ip" : "ipv6");
	if (node_has(then, "next-hop self") && use->reflecting)
		report_unsupported(
			use->scope->report, node_get(then, "next-hop"),
			"Savin cannot be the next hop of the VPN routes that it reflects");
	return g_string_free_and_steal(clauses);
}
