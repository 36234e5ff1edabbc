#include "fwdd/match/axis.h"

#include "common/array.h"

#include <stdlib.h>

struct span {
	ip_number first, last;
	uint32_t first_leaf, end_leaf;
};

static void value_free(void *data)
{
	struct axis_value *value = data;

	g_clear_pointer(&value->rules, g_array_unref);
	g_free(value);
}

void axis_open(struct axis *axis)
{
	*axis = (struct axis){
		.values = g_ptr_array_new_with_free_func(value_free),
		.values_by_key = g_hash_table_new(NULL, NULL),
		.spans = g_array_new(false, false, sizeof(struct span)),
	};
}

void axis_close(struct axis *axis)
{
	g_ptr_array_unref(axis->values);
	g_free(axis->bounds);
	g_free(axis->node_starts);
	g_free(axis->node_values);
	g_free(axis->nearest_filled);
}

struct axis_value *axis_value(const struct axis *axis, const void *key)
{
	return g_hash_table_lookup(axis->values_by_key, key);
}

bool axis_use(struct axis *axis, const void *key)
{
	struct axis_value *value = axis_value(axis, key);

	if (!value) {
		value = g_new0(struct axis_value, 1);
		value->first_span = axis->spans->len;
		g_ptr_array_add(axis->values, value);
		g_hash_table_insert(axis->values_by_key, (void *)key, value);
	}
	return ++value->users == 1;
}

void axis_add_span(struct axis *axis, ip_number first, ip_number last)
{
	struct axis_value *newest = axis->values->pdata[axis->values->len - 1];
	struct span span = {first, last};

	g_array_append_val(axis->spans, span);
	newest->span_count++;
}

static struct span *span_of(const struct axis *axis, const struct axis_value *value, uint32_t index)
{
	return &g_array_index(axis->spans, struct span, value->first_span + index);
}

uint32_t axis_leaf(const struct axis *axis, ip_number point)
{
	uint32_t leaf = 0;

	/* No branch could be predicted here. */
	for (uint32_t left = axis->leaf_count; left > 1; left -= left / 2)
		leaf += -(uint32_t)(axis->bounds[leaf + left / 2] <= point) & left / 2;
	return leaf;
}

static int compare_numbers(const void *a, const void *b)
{
	ip_number left = *(const ip_number *)a, right = *(const ip_number *)b;
	return (left > right) - (left < right);
}

/* Cuts the line wherever a span starts or ends. The end of the line wraps to 0, its start. */
static void cut_into_leaves(struct axis *axis)
{
	struct span *spans = (struct span *)axis->spans->data;
	size_t count = 1;

	axis->bounds = g_new0(ip_number, 2 * axis->spans->len + 1);
	for (uint32_t i = 0; i < axis->spans->len; i++) {
		axis->bounds[count++] = spans[i].first;
		axis->bounds[count++] = spans[i].last + 1;
	}
	qsort(axis->bounds, count, sizeof(ip_number), compare_numbers);

	axis->leaf_count = 1;
	for (size_t i = 1; i < count; i++)
		if (axis->bounds[i] != axis->bounds[axis->leaf_count - 1])
			axis->bounds[axis->leaf_count++] = axis->bounds[i];

	for (uint32_t i = 0; i < axis->spans->len; i++) {
		spans[i].first_leaf = axis_leaf(axis, spans[i].first);
		spans[i].end_leaf = axis_leaf(axis, spans[i].last) + 1;
	}
}

void axis_measure_crowds(struct axis *axis)
{
	cut_into_leaves(axis);
	g_autofree uint64_t *starts_before = g_new0(uint64_t, axis->leaf_count + 1);

	array_foreach(struct axis_value, value, axis->values)
		for (uint32_t i = 0; i < value->span_count; i++)
			starts_before[span_of(axis, value, i)->first_leaf + 1] += value->users;
	for (uint32_t leaf = 0; leaf < axis->leaf_count; leaf++)
		starts_before[leaf + 1] += starts_before[leaf];

	array_foreach(struct axis_value, value, axis->values)
		for (uint32_t i = 0; i < value->span_count; i++) {
			const struct span *span = span_of(axis, value, i);
			value->crowd = MAX(value->crowd, starts_before[span->end_leaf] -
			                                         starts_before[span->first_leaf]);
		}
}

void axis_file(struct axis_value *value, uint32_t rule)
{
	if (!value->rules)
		value->rules = g_array_new(false, false, sizeof(rule));
	g_array_append_val(value->rules, rule);
}

typedef void node_fn(struct axis *axis, uint32_t node, const struct axis_value *value);

/* Visits the fewest nodes that make up the span. */
static void visit_span(struct axis *axis, const struct span *span, const struct axis_value *value,
                       node_fn *visit)
{
	uint32_t low = span->first_leaf + axis->leaf_count;
	uint32_t high = span->end_leaf + axis->leaf_count;

	for (; low < high; low /= 2, high /= 2) {
		if (low % 2)
			visit(axis, low++, value);
		if (high % 2)
			visit(axis, --high, value);
	}
}

static void visit_filed_values(struct axis *axis, node_fn *visit)
{
	array_foreach(struct axis_value, value, axis->values)
		for (uint32_t i = 0; value->rules && i < value->span_count; i++)
			visit_span(axis, span_of(axis, value, i), value, visit);
}

static void count_in_node(struct axis *axis, uint32_t node,
                          G_GNUC_UNUSED const struct axis_value *value)
{
	axis->node_starts[node]++;
}

static void store_in_node(struct axis *axis, uint32_t node, const struct axis_value *value)
{
	const uint32_t *rules = (const uint32_t *)value->rules->data;

	axis->node_values[--axis->node_starts[node]] =
		(struct axis_entry){rules[0], value->rules->len, rules};
}

void axis_seal(struct axis *axis)
{
	uint32_t node_count = 2 * axis->leaf_count;

	axis->node_starts = g_new0(uint32_t, node_count + 1);
	visit_filed_values(axis, count_in_node);
	/* Each node now points past its end, and storing walks it back to its start. */
	for (uint32_t node = 1; node <= node_count; node++)
		axis->node_starts[node] += axis->node_starts[node - 1];
	axis->node_values = g_new(struct axis_entry, axis->node_starts[node_count]);
	visit_filed_values(axis, store_in_node);

	axis->nearest_filled = g_new0(uint32_t, node_count);
	for (uint32_t node = 1; node < node_count; node++)
		axis->nearest_filled[node] = axis->node_starts[node] < axis->node_starts[node + 1]
		                                     ? node
		                                     : axis->nearest_filled[node / 2];

	g_clear_pointer(&axis->values_by_key, g_hash_table_unref);
	g_clear_pointer(&axis->spans, g_array_unref);
}
