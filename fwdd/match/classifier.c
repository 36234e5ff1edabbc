#include "fwdd/match/classifier.h"

#include "fwdd/match/axis.h"

/* So few rules are tried one by one, which is quicker than three trees. */
#define SHORT_RUN 8
#define CACHE_LINE 64

struct classifier {
	const char *rules;
	size_t rule_size;
	struct axis axes[AXES];
};

/* The addresses or applications that a rule names on one axis. */
struct keys {
	const void *const *items;
	uint32_t count;
};

static const struct address *const whole_line = &(const struct address){
	.ranges = {(struct address_range[]){{0, ~(ip_number)0, AF_INET6}}, 1},
};

static const struct match *rule_at(const struct classifier *classifier, uint32_t index)
{
	return (const struct match *)(classifier->rules + index * classifier->rule_size);
}

static struct keys keys_of(const struct match *match, int axis)
{
	const struct address_match *side =
		axis == AXIS_SOURCE ? &match->source : &match->destination;

	if (axis == AXIS_SERVICE)
		return (struct keys){(const void **)match->applications.items,
		                     match->applications.count};
	if (side->excluded)
		return (struct keys){(const void *const *)&whole_line, 1};
	return (struct keys){(const void **)side->any_of.items, side->any_of.count};
}

static void add_range(struct axis *axis, struct address_range range)
{
	axis_add_span(axis, address_point(range.family, range.first),
	              address_point(range.family, range.last));
}

static void add_address(struct axis *axis, const struct address *address)
{
	list_foreach(range, address->ranges)
		add_range(axis, *range);
	list_foreach(wildcard, address->wildcards)
		add_range(axis, wildcard_extent(wildcard));
}

static void add_application(struct axis *axis, const struct application *application)
{
	list_foreach(term, application->terms)
		axis_add_span(axis, service_point(term->protocol, term->destination.first),
		              service_point(term->protocol ?: UINT8_MAX, term->destination.last));
}

static void add_values(struct axis *axis, int which, const struct match *match)
{
	struct keys keys = keys_of(match, which);

	list_foreach(key, keys) {
		if (!axis_use(axis, *key))
			continue;
		if (which == AXIS_SERVICE)
			add_application(axis, *key);
		else
			add_address(axis, *key);
	}
}

static uint64_t crowd_of(const struct axis *axis, struct keys keys)
{
	uint64_t crowd = 0;

	list_foreach(key, keys)
		crowd = MAX(crowd, axis_value(axis, *key)->crowd);
	return crowd;
}

static void file_rule(struct classifier *classifier, uint32_t index)
{
	const struct match *match = rule_at(classifier, index);
	uint64_t least = UINT64_MAX;
	int best = AXIS_SOURCE;

	for (int axis = 0; axis < AXES; axis++) {
		uint64_t crowd = crowd_of(&classifier->axes[axis], keys_of(match, axis));
		if (crowd < least) {
			least = crowd;
			best = axis;
		}
	}
	struct keys keys = keys_of(match, best);
	list_foreach(key, keys)
		axis_file(axis_value(&classifier->axes[best], *key), index);
}

struct classifier *classifier_new(const void *rules, size_t size, uint32_t count)
{
	struct classifier *classifier = g_new(struct classifier, 1);

	*classifier = (struct classifier){.rules = rules, .rule_size = size};
	for (int axis = 0; axis < AXES; axis++) {
		axis_open(&classifier->axes[axis]);
		for (uint32_t index = 0; index < count; index++)
			add_values(&classifier->axes[axis], axis, rule_at(classifier, index));
		axis_measure_crowds(&classifier->axes[axis]);
	}
	for (uint32_t index = 0; index < count; index++)
		file_rule(classifier, index);
	for (int axis = 0; axis < AXES; axis++)
		axis_seal(&classifier->axes[axis]);
	return classifier;
}

void classifier_free(struct classifier *classifier)
{
	for (int axis = 0; axis < AXES; axis++)
		axis_close(&classifier->axes[axis]);
	g_free(classifier);
}

static uint32_t count_below(const uint32_t *rules, uint32_t count, uint32_t first)
{
	uint32_t low = 0;

	while (low < count) {
		uint32_t middle = (low + count) / 2;
		if (rules[middle] < first)
			low = middle + 1;
		else
			count = middle;
	}
	return low;
}

/* This and search_axis take the best rule so far, and give a better one or the same. */
static uint32_t search_value(const struct classifier *classifier, const struct axis_entry *value,
                             const struct search *search, uint32_t best)
{
	uint32_t count = value->rule_count;
	const uint32_t *rules = count == 1 ? &value->first_rule : value->rules;

	for (uint32_t i = count_below(rules, count, search->first); i < count && rules[i] < best;
	     i++) {
		const char *rule = (const char *)rule_at(classifier, rules[i]);

		/* The test reads all over the rule, one field after another. */
		for (size_t at = 0; at < classifier->rule_size; at += CACHE_LINE)
			__builtin_prefetch(rule + at);
		if (search->accepts(rule, search->context))
			return rules[i];
	}
	return best;
}

static uint32_t search_axis(const struct classifier *classifier, const struct axis *axis,
                            uint32_t node, const struct search *search, uint32_t best)
{
	for (; node; node = axis->nearest_filled[node / 2])
		for (uint32_t i = axis->node_starts[node + 1]; i > axis->node_starts[node]; i--)
			best = search_value(classifier, &axis->node_values[i - 1], search, best);
	return best;
}

/* The point is placed on every axis first, so that the three waits for memory overlap. */
static uint32_t search_axes(const struct classifier *classifier, const struct search *search,
                            uint32_t best)
{
	uint32_t nodes[AXES] = {0};

	for (int i = 0; i < AXES; i++) {
		const struct axis *axis = &classifier->axes[i];
		if (axis->node_values)
			nodes[i] = axis->nearest_filled[axis->leaf_count +
			                                axis_leaf(axis, search->point[i])];
	}
	for (int i = 0; i < AXES; i++)
		best = search_axis(classifier, &classifier->axes[i], nodes[i], search, best);
	return best;
}

const void *classifier_find(const struct classifier *classifier, const struct search *search)
{
	uint32_t end = search->first + search->count;
	uint32_t best = end;

	if (search->count <= SHORT_RUN) {
		best = search->first;
		while (best < end && !search->accepts(rule_at(classifier, best), search->context))
			best++;
	} else {
		best = search_axes(classifier, search, best);
	}
	return best < end ? rule_at(classifier, best) : NULL;
}
