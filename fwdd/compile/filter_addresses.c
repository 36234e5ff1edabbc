/* The prefixes of a term. The longest one that holds an address says whether it is in or out. */
#include "fwdd/compile/filter_match.h"
#include "fwdd/compile/ranges.h"

struct prefix {
	struct address_range range;
	bool excepted;
};

/* The outer of two comes first, and of equals the exception comes last, so that it wins. */
static int by_nesting(const void *left, const void *right)
{
	const struct prefix *a = left, *b = right;

	if (a->range.first != b->range.first)
		return a->range.first < b->range.first ? -1 : 1;
	if (a->range.last != b->range.last)
		return a->range.last > b->range.last ? -1 : 1;
	return a->excepted - b->excepted;
}

/* Adds what is in of this prefix and those within it. Returns the first that lies beyond. */
static const struct prefix *flatten(const struct prefix *outer, const struct prefix *end,
                                    GArray *ranges)
{
	struct address_range rest = outer->range;
	const struct prefix *inner = outer + 1;
	bool used_up = false;

	while (inner < end && inner->range.first <= outer->range.last) {
		if (!outer->excepted && inner->range.first > rest.first)
			ranges_add(ranges,
			           (struct address_range){rest.first, inner->range.first - 1,
			                                  rest.family});
		used_up = inner->range.last == rest.last;
		rest.first = inner->range.last + 1;
		inner = flatten(inner, end, ranges);
	}
	if (!outer->excepted && !used_up)
		ranges_add(ranges, rest);
	return inner;
}

static bool add_prefix(GArray *prefixes, const struct node *prefix, const struct node *entry,
                       int family)
{
	struct prefix added = {range_of_prefix(node_value(prefix)), node_has(entry, "except")};

	if (added.range.family == family)
		g_array_append_val(prefixes, added);
	return added.range.family == family;
}

/* NULL if the term names none at this end. `end` is "source-", "destination-" or "". */
static const struct address *address_at(struct compiler *compiler, const struct node *from,
                                        const char *end, int family)
{
	g_autofree char *addresses = g_strconcat(end, "address", NULL);
	g_autofree char *lists = g_strconcat(end, "prefix-list", NULL);
	g_autoptr(GArray) prefixes = g_array_new(false, false, sizeof(struct prefix));
	g_autoptr(GArray) ranges = ranges_new();

	if (!node_has(from, addresses) && !node_has(from, lists))
		return NULL;
	node_foreach(entry, from, addresses)
		if (!add_prefix(prefixes, entry, entry, family))
			report_error(compiler->report, entry, "this filter is for IPv%d",
			             family == AF_INET ? 4 : 6);
	node_foreach(entry, from, lists)
		node_foreach(item,
		             node_entry(compiler->config, "policy-options prefix-list",
		                        node_value(entry)),
		             "prefix-list-item")
			add_prefix(prefixes, item, entry, family);

	g_array_sort(prefixes, by_nesting);
	const struct prefix *first = (const void *)prefixes->data;
	for (const struct prefix *next = first; next && next < first + prefixes->len;)
		next = flatten(next, first + prefixes->len, ranges);
	ranges_merge(ranges);
	return new_address(compiler, addresses, ranges, NULL);
}

static void set_end(struct compiler *compiler, struct address_match *end,
                    const struct address *address)
{
	PLAN_RESERVE(compiler->plan, end->any_of, 1);
	PLAN_ADD_LINK(compiler->plan, end->any_of, address ?: compiler->any);
}

void compile_term_addresses(struct compiler *compiler, struct filter_term *term,
                            const struct node *from, int family)
{
	set_end(compiler, &term->match.source, address_at(compiler, from, "source-", family));
	set_end(compiler, &term->match.destination,
	        address_at(compiler, from, "destination-", family));
	PLAN_LINK(compiler->plan, term->either_address, address_at(compiler, from, "", family));
}
