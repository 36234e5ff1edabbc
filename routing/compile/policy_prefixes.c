/* Route filters and prefix lists.
 *
 * Junos looks a route up among all the prefixes of a term, and only the longest match
 * decides. FRR takes the first entry that fits. So the entries go longest first, and
 * each prefix ends by refusing whatever else lies within it. */
#include "routing/compile/policy_parts.h"

struct range {
	struct ip_prefix prefix;
	unsigned shortest, longest;
	const char *verdict; /* the route filter's own, or NULL */
};

static void add_range(GArray *ranges, const struct range *range, unsigned shortest,
                      unsigned longest)
{
	g_array_append_vals(ranges,
	                    &(struct range){range->prefix, shortest, longest, range->verdict}, 1);
}

/* Reads "/24" or "/20-/24". */
static bool parse_lengths(const char *text, const struct range *whole, struct range *range)
{
	g_auto(GStrv) ends = g_strsplit(text, "-", 2);
	guint64 lengths[2] = {whole->shortest};
	unsigned count = g_strv_length(ends);

	for (unsigned i = 0; i < count; i++)
		if (!g_ascii_string_to_unsigned(ends[i] + (*ends[i] == '/'), 10, whole->shortest,
		                                whole->longest, &lengths[i + 2 - count], NULL))
			return false;
	*range = (struct range){whole->prefix, lengths[0], lengths[1], whole->verdict};
	return count > 0 && lengths[0] <= lengths[1];
}

static void add_lengths(const struct policy_use *use, GArray *ranges, const struct range *whole,
                        const struct node *lengths, bool is_pair)
{
	struct range range;

	if (!lengths)
		return;
	if (!strchr(node_value(lengths), '-') != is_pair &&
	    parse_lengths(node_value(lengths), whole, &range))
		g_array_append_val(ranges, range);
	else
		report_error(use->scope->report, lengths, "give %s from /%u to /%u",
		             is_pair ? "two lengths, such as /20-/24," : "a length",
		             whole->shortest, whole->longest);
}

static struct range everything_in(const struct node *entry)
{
	struct ip_prefix prefix;

	ip_parse(node_value(entry), &prefix);
	return (struct range){ip_network(&prefix), prefix.length, 8 * ip_size(prefix.family)};
}

/* `types` holds the match types; NULL means exact. */
static void add_match_types(GArray *ranges, const struct range *whole, const struct node *types)
{
	if (!types || node_has(types, "exact"))
		add_range(ranges, whole, whole->shortest, whole->shortest);
	if (node_has(types, "longer"))
		add_range(ranges, whole, whole->shortest + 1, whole->longest);
	if (node_has(types, "orlonger"))
		add_range(ranges, whole, whole->shortest, whole->longest);
}

static void add_route_filter(const struct policy_use *use, GArray *ranges,
                             const struct node *filter)
{
	struct range whole = everything_in(filter);
	const struct node *upto = node_get(filter, "upto");
	const struct node *between = node_get(filter, "prefix-length-range");
	unsigned before = ranges->len;

	whole.verdict = policy_verdict(filter);
	add_match_types(ranges, &whole, filter);
	add_lengths(use, ranges, &whole, upto, false);
	add_lengths(use, ranges, &whole, between, true);
	if (ranges->len == before && !upto && !between)
		report_error(use->scope->report, filter,
		             "add exact, longer, orlonger, upto or prefix-length-range");
	if (ranges->len > before + 1 && whole.verdict)
		report_unsupported(use->scope->report, filter,
		                   "Savin has one action for each prefix of a term; use two terms");
}

static void add_prefix_list(const struct policy_use *use, GArray *ranges,
                            const struct node *reference, const struct node *types)
{
	if (types && !node_has(types, "exact") && !node_has(types, "longer") &&
	    !node_has(types, "orlonger"))
		report_error(use->scope->report, types, "add exact, longer or orlonger");
	node_foreach(item, policy_lookup(use->scope, "prefix-list", reference),
	             "prefix-list-item") {
		struct range whole = everything_in(item);

		whole.verdict = policy_verdict(types);
		add_match_types(ranges, &whole, types);
	}
}

static int longest_first(const void *one, const void *other)
{
	const struct range *a = one, *b = other;

	return b->prefix.length - a->prefix.length ?: memcmp(&a->prefix, &b->prefix, sizeof a->prefix)
	       ?: (int)(a->shortest - b->shortest) ?: (int)(a->longest - b->longest);
}

static void write_entry(GString *list, unsigned *sequence, const char *action,
                        const struct range *range)
{
	g_string_append_printf(list, "%s prefix-list @ seq %u %s %s",
	                       range->prefix.family == AF_INET ? "ip" : "ipv6", ++*sequence, action,
	                       ip_prefix_text(&range->prefix).text);
	if (range->shortest > range->prefix.length)
		g_string_append_printf(list, " ge %u", range->shortest);
	if (range->longest > range->prefix.length)
		g_string_append_printf(list, " le %u", range->longest);
	g_string_append_c(list, '\n');
}

/* Returns whether the list lets any route through. */
static bool write_list(GString *list, const GArray *ranges, int family, const char *verdict)
{
	unsigned sequence = 0;
	bool permits = false;

	for (unsigned i = 0; i < ranges->len; i++) {
		const struct range *range = &g_array_index(ranges, struct range, i);
		const struct range *next = i + 1 < ranges->len ? range + 1 : NULL;
		const struct range whole = {range->prefix, range->prefix.length,
		                            8 * ip_size(family)};

		if (range->prefix.family != family || (next && longest_first(range, next) == 0))
			continue;
		if (range->shortest <= range->longest && g_strcmp0(range->verdict, verdict) == 0) {
			write_entry(list, &sequence, "permit", range);
			permits = true;
		}
		if (next && memcmp(&range->prefix, &next->prefix, sizeof range->prefix) != 0)
			write_entry(list, &sequence, "deny", &whole);
	}
	return permits;
}

char *prefix_condition(const struct policy_use *use, const struct node *from, const char *verdict)
{
	g_autoptr(GArray) ranges = g_array_new(false, false, sizeof(struct range));
	g_autoptr(GString) list = g_string_new(NULL);

	if (!node_has(from, "route-filter") && !node_has(from, "prefix-list") &&
	    !node_has(from, "prefix-list-filter") && !node_has(from, "route-filter-list"))
		return verdict ? NULL : g_strdup("");
	node_foreach(reference, from, "route-filter-list")
		node_foreach(filter, policy_lookup(use->scope, "route-filter-list", reference),
		             "filter-entry")
			add_route_filter(use, ranges, filter);
	node_foreach(filter, from, "route-filter")
		add_route_filter(use, ranges, filter);
	node_foreach(reference, from, "prefix-list")
		add_prefix_list(use, ranges, reference, NULL);
	node_foreach(reference, from, "prefix-list-filter")
		add_prefix_list(use, ranges, reference, reference);

	g_array_sort(ranges, longest_first);
	if (!write_list(list, ranges, use->family, verdict))
		return NULL;
	return g_strdup_printf(" match %s address prefix-list %s\n",
	                       use->family == AF_INET ? "ip" : "ipv6",
	                       policy_define(use, list->str).text);
}
