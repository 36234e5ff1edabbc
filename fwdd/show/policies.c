/* `show security policies`, their hit counts, and `show security match-policies`. */
#include "fwdd/policy/lookup.h"
#include "fwdd/show/flow_arguments.h"
#include "fwdd/show/policy_row.h"
#include "fwdd/show/show.h"
#include "fwdd/show/words.h"

static bool zones_exist(const struct answer *answer, GError **error)
{
	const struct zone *zone;
	return answer_zone(answer, "from-zone", &zone, error) &&
	       answer_zone(answer, "to-zone", &zone, error);
}

static bool is_selected(const struct answer *answer, const struct policy *policy)
{
	return policy != policy_default(&answer->snapshot->policies) &&
	       (policy->global || !answer_argument(answer, "global")) &&
	       answer_selects(answer, "from-zone", pair_zone_name(policy, policy->from_zones)) &&
	       answer_selects(answer, "to-zone", pair_zone_name(policy, policy->to_zones)) &&
	       answer_selects(answer, "policy-name", policy->name);
}

static void write_context(struct answer *answer, const struct policy_context *context)
{
	const struct policy *policies = answer->snapshot->policies.all.items + context->first;
	bool detail = answer_argument(answer, "detail");
	bool opened = false;

	for (uint32_t i = 0; i < context->count && !answer->abandoned; i++) {
		if (!is_selected(answer, &policies[i]))
			continue;
		if (!opened) {
			answer_open(answer, "security-context");
			answer_write(answer, "context-information", context_row(&policies[i]));
			answer_open(answer, "policies");
			opened = true;
		}
		answer_write(answer, "policy-information", policy_row(&policies[i], i + 1, detail));
	}
	if (opened) {
		answer_close(answer);
		answer_close(answer);
	}
}

static int compare_entry_order(const void *a, const void *b)
{
	const struct policy_context *left = a, *right = b;
	return (left->first > right->first) - (left->first < right->first);
}

static bool is_filtered(const struct answer *answer)
{
	return answer_argument(answer, "from-zone") || answer_argument(answer, "to-zone") ||
	       answer_argument(answer, "policy-name") || answer_argument(answer, "global");
}

ANSWER(show_policies)
{
	const struct policies *policies = &answer->snapshot->policies;
	bool permits = policy_default(policies)->action == POLICY_PERMIT;
	g_autoptr(GArray) contexts = g_array_new(false, false, sizeof(struct policy_context));

	if (!zones_exist(answer, error))
		return false;
	g_array_append_vals(contexts, policies->pairs.items, policies->pairs.count);
	g_array_sort(contexts, compare_entry_order);
	g_array_append_val(contexts, policies->global);

	answer_open(answer, "security-policies");
	if (!is_filtered(answer))
		answer_write(answer, "default-policy",
		             json_string(permits ? "permit-all" : "deny-all"));
	for (unsigned i = 0; i < contexts->len; i++)
		write_context(answer, &g_array_index(contexts, struct policy_context, i));
	return true;
}

static json_t *hit_count_row(const struct policy *policy, unsigned index, uint64_t hits)
{
	json_t *row = json_object();
	g_autofree char *action = g_strdup(action_word(policy->action));

	action[0] = g_ascii_toupper(action[0]);
	put_number(row, "policy-hit-count-index", index);
	put_text(row, "policy-hit-count-from-zone",
	         pair_zone_name(policy, policy->from_zones) ?: "junos-global");
	put_text(row, "policy-hit-count-to-zone",
	         pair_zone_name(policy, policy->to_zones) ?: "junos-global");
	put_text(row, "policy-hit-count-policy-name", policy->name);
	put_number(row, "policy-hit-count-count", hits);
	put_text(row, "policy-hit-count-action", action);
	return row;
}

struct hits {
	const struct policy *policy;
	uint64_t count;
};

static int compare_hits(const void *a, const void *b, void *descending)
{
	const struct hits *left = descending ? b : a, *right = descending ? a : b;
	return (left->count > right->count) - (left->count < right->count);
}

static GArray *selected_hits(const struct answer *answer)
{
	GArray *all = g_array_new(false, false, sizeof(struct hits));
	const char *descending = answer_argument(answer, "descending");
	const char *below = answer_argument(answer, "less-than");
	const char *above = answer_argument(answer, "greater-than");

	list_foreach(policy, answer->snapshot->policies.all) {
		struct hits hits = {policy, tally_sum(policy->tally, POLICY_HITS)};
		if (is_selected(answer, policy) &&
		    (!below || hits.count < number_argument(answer, "less-than", 0)) &&
		    (!above || hits.count > number_argument(answer, "greater-than", 0)))
			g_array_append_val(all, hits);
	}
	if (descending || answer_argument(answer, "ascending"))
		g_array_sort_with_data(all, compare_hits, (void *)descending);
	return all;
}

ANSWER(show_hit_counts)
{
	if (!zones_exist(answer, error))
		return false;

	g_autoptr(GArray) all = selected_hits(answer);
	answer_open(answer, "policy-hit-count");
	answer_write(answer, "logical-system-name", json_string("root-logical-system"));
	for (unsigned i = 0; i < all->len && !answer->abandoned; i++) {
		const struct hits *hits = &g_array_index(all, struct hits, i);
		answer_write(answer, "policy-hit-count-entry",
		             hit_count_row(hits->policy, i + 1, hits->count));
	}
	answer_write(answer, "policy-hit-count-num", json_integer(all->len));
	return true;
}

ANSWER(clear_policy_counters)
{
	if (!zones_exist(answer, error))
		return false;
	list_foreach(policy, answer->snapshot->policies.all)
		if (is_selected(answer, policy))
			tally_clear(policy->tally);
	return true;
}

static unsigned sequence_of(const struct policies *policies, const struct policy *policy)
{
	uint32_t index = policy - policies->all.items;

	list_foreach(pair, policies->pairs)
		if (index - pair->first < pair->count)
			return index - pair->first + 1;
	return index - policies->global.first + 1;
}

/* The first VRF of the zone stands for it, so that VRF groups match as they would. */
static struct flow_side side_in(const struct snapshot *snapshot, const struct zone *zone)
{
	list_foreach(instance, snapshot->instances)
		if (instance->zone == zone)
			list_foreach(unit, snapshot->units)
				if (unit->mpls)
					return (struct flow_side){unit, zone, instance};
	return (struct flow_side){.zone = zone};
}

ANSWER(show_matching_policy)
{
	const struct snapshot *snapshot = answer_subject(answer);
	const struct zone *from, *to;
	struct flow_query query = {0};

	if (!answer_zone(answer, "from-zone", &from, error) ||
	    !answer_zone(answer, "to-zone", &to, error) ||
	    !read_flow_arguments(answer, &query, error))
		return false;
	query.from = side_in(snapshot, from);
	query.to = side_in(snapshot, to);

	const struct policy *policy = policy_lookup(snapshot, &query).policy;
	answer_open(answer, "security-policy-match");
	if (!policy) {
		answer_write(answer, "output",
		             json_string("No junos-host policy restricts this flow.\n"));
		return true;
	}
	answer_write(answer, "context-information", context_row(policy));
	answer_write(answer, "policy-information",
	             policy_row(policy, sequence_of(&snapshot->policies, policy), true));
	return true;
}
