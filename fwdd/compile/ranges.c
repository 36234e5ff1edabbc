#include "fwdd/compile/ranges.h"

GArray *ranges_new(void)
{
	return g_array_new(false, true, sizeof(struct address_range));
}

void ranges_add(GArray *ranges, struct address_range range)
{
	g_array_set_size(ranges, ranges->len + 1);
	range_store(&g_array_index(ranges, struct address_range, ranges->len - 1), range);
}

static int compare_ranges(const void *a, const void *b)
{
	const struct address_range *left = a, *right = b;

	if (left->family != right->family)
		return left->family - right->family;
	return (left->first > right->first) - (left->first < right->first);
}

static bool runs_into(const struct address_range *range, const struct address_range *next)
{
	return range->family == next->family &&
	       (next->first <= range->last || next->first - range->last == 1);
}

void ranges_merge(GArray *ranges)
{
	unsigned kept = 0;

	g_array_sort(ranges, compare_ranges);
	struct address_range *items = (struct address_range *)ranges->data;
	for (unsigned i = 0; i < ranges->len; i++) {
		if (kept && runs_into(&items[kept - 1], &items[i]))
			items[kept - 1].last = MAX(items[kept - 1].last, items[i].last);
		else
			range_store(&items[kept++], items[i]);
	}
	g_array_set_size(ranges, kept);
}

static struct ip_prefix parsed(const char *text)
{
	struct ip_prefix prefix;

	if (!ip_parse(text, &prefix))
		g_error("'%s' passed its type but is no address", text);
	return prefix;
}

struct address_range range_of_prefix(const char *text)
{
	struct ip_prefix prefix = parsed(text);
	unsigned host_bits = ip_size(prefix.family) * CHAR_BIT - prefix.length;
	ip_number host_mask = host_bits == 128 ? ~(ip_number)0 : ((ip_number)1 << host_bits) - 1;
	ip_number number = ip_number_of(prefix.family, prefix.bytes);

	return (struct address_range){number & ~host_mask, number | host_mask, prefix.family};
}

struct address_range range_between(struct compiler *compiler, const struct node *first,
                                   const struct node *last)
{
	if (!last)
		return range_of_prefix(node_value(first));

	struct ip_prefix low = parsed(node_value(first)), high = parsed(node_value(last));
	struct address_range range = {ip_number_of(low.family, low.bytes),
	                              ip_number_of(high.family, high.bytes), low.family};
	if (low.family == high.family && range.first <= range.last)
		return range;

	report_error(compiler->report, last,
	             "the range starts at %s; end it at a later address of that family",
	             ip_address_text(low.family, low.bytes).text);
	range.last = range.first;
	return range;
}

const struct address *new_address(struct compiler *compiler, const char *name, GArray *ranges,
                                  const GArray *wildcards)
{
	struct address *address = PLAN_NEW(compiler->plan, struct address);

	ranges_merge(ranges);
	PLAN_TEXT(compiler->plan, address->name, name);
	PLAN_FILL(compiler->plan, address->ranges, ranges);
	if (wildcards)
		PLAN_FILL(compiler->plan, address->wildcards, wildcards);
	return address;
}

const struct address *address_of_range(struct compiler *compiler, const char *name,
                                       struct address_range range)
{
	g_autoptr(GArray) ranges = ranges_new();

	ranges_add(ranges, range);
	return new_address(compiler, name, ranges, NULL);
}
