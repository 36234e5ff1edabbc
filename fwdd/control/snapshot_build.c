#include "fwdd/control/snapshot_build.h"

#include "common/error.h"
#include "fwdd/match/classifier.h"
#include "fwdd/snapshot/placement.h"
#include "fwdd/snapshot/plan.h"
#include "fwdd/snapshot/roll.h"

enum kind {
	UNITS,
	INSTANCES,
	ZONES,
	POLICIES,
	NAT_RULES,
	NAT_POOLS,
	FILTER_COUNTERS,
	KINDS
};

static const struct roll_kind kinds[KINDS] = {
	[UNITS] = {UNIT_ID_LIMIT},
	[INSTANCES] = {INSTANCE_ID_LIMIT},
	[ZONES] = {ZONE_ID_LIMIT, SCREEN_CHECKS},
	[POLICIES] = {POLICY_ID_LIMIT, POLICY_COUNTERS},
	[NAT_RULES] = {NAT_RULE_ID_LIMIT, NAT_COUNTERS},
	[NAT_POOLS] = {NAT_POOL_ID_LIMIT},
	[FILTER_COUNTERS] = {ID_LIMIT(MAX_FILTER_COUNTERS), FILTER_COUNTS},
};

struct rolls {
	struct roll of[KINDS];
};

struct build {
	struct snapshot *snapshot;
	const struct snapshot *previous;
	const struct chassis *chassis;
};

static bool is_whole(const uint8_t *plan, size_t size, struct plan_header *header)
{
	if (size < sizeof(*header) + sizeof(struct snapshot))
		return false;
	memcpy(header, plan, sizeof(*header));
	size -= sizeof(*header);
	return header->image_size < size &&
	       header->image_size + plan_bitmap_size(header->image_size) == size &&
	       header->checksum == XXH3_64bits(plan + sizeof(*header), size);
}

static struct snapshot *load_image(GBytes *plan, GError **error)
{
	size_t size;
	const uint8_t *bytes = g_bytes_get_data(plan, &size);
	struct plan_header header;

	if (!is_whole(bytes, size, &header)) {
		fail(error, "the forwarding plan is damaged; commit again");
		return NULL;
	}
	void *image = g_aligned_alloc(1, header.image_size, PLAN_ALIGNMENT);
	bytes += sizeof(header);
	memcpy(image, bytes, header.image_size);
	plan_relocate(image, header.image_size, bytes + header.image_size, (uintptr_t)image);
	return image;
}

static const struct identity *enter(const struct build *build, enum kind kind, const char *name,
                                    const void *thing)
{
	const struct roll *before = build->previous ? &build->previous->rolls->of[kind] : NULL;

	return roll_enter(&build->snapshot->rolls->of[kind], before, name, thing,
	                  build->snapshot->generation, build->chassis->worker_count);
}

/* Gives `thing` its id and its birth, and is its struct identity. */
#define IDENTIFY(build, kind, thing, name)                                                         \
	({                                                                                         \
		const struct identity *identity = enter(build, kind, name, thing);                 \
		(thing)->id = identity->id;                                                        \
		(thing)->born = identity->born;                                                    \
		identity;                                                                          \
	})

static void identify_all(const struct build *build)
{
	struct snapshot *snapshot = build->snapshot;

	list_foreach(unit, snapshot->units)
		IDENTIFY(build, UNITS, unit, unit->name);
	list_foreach(instance, snapshot->instances)
		IDENTIFY(build, INSTANCES, instance, instance->name);
	list_foreach(zone, snapshot->zones)
		zone->tally = IDENTIFY(build, ZONES, zone, zone->name)->tally;
	list_foreach(policy, snapshot->policies.all)
		policy->tally = IDENTIFY(build, POLICIES, policy, policy->path)->tally;
	list_foreach(rule, snapshot->nat.rules)
		rule->tally = IDENTIFY(build, NAT_RULES, rule, rule->path)->tally;
	list_foreach(pool, snapshot->nat.pools)
		IDENTIFY(build, NAT_POOLS, pool, pool->path);
	list_foreach(filter, snapshot->filters.all)
		list_foreach(counter, (*filter)->counters)
			counter->tally =
				enter(build, FILTER_COUNTERS, counter->path, counter)->tally;
}

static void open_rolls(struct snapshot *snapshot)
{
	snapshot->rolls = g_new(struct rolls, 1);
	struct roll *rolls = snapshot->rolls->of;

	for (enum kind kind = 0; kind < KINDS; kind++)
		roll_open(&rolls[kind], &kinds[kind]);
	snapshot->units_by_id = (const struct unit **)rolls[UNITS].things;
	snapshot->instances_by_id = (const struct instance **)rolls[INSTANCES].things;
	snapshot->zones_by_id = (const struct zone **)rolls[ZONES].things;
	snapshot->policies.by_id = (const struct policy **)rolls[POLICIES].things;
	snapshot->nat.rules_by_id = (const struct nat_rule **)rolls[NAT_RULES].things;
	snapshot->nat.pools_by_id = (const struct nat_pool **)rolls[NAT_POOLS].things;
}

struct snapshot *snapshot_build(GBytes *plan, const struct chassis *chassis,
                                const struct snapshot *previous, GError **error)
{
	struct snapshot *snapshot = load_image(plan, error);
	if (!snapshot)
		return NULL;

	snapshot->generation = previous ? previous->generation + 1 : 1;
	open_rolls(snapshot);
	identify_all(&(struct build){snapshot, previous, chassis});
	place_ports_and_units(snapshot, chassis, previous);
	snapshot->policies.classifier = CLASSIFIER_OF(snapshot->policies.all);
	list_foreach(filter, snapshot->filters.all)
		(*filter)->classifier = CLASSIFIER_OF((*filter)->terms);
	snapshot->nat.classifier = CLASSIFIER_OF(snapshot->nat.rules);
	snapshot->nat.reverse_classifier = CLASSIFIER_OF(snapshot->nat.reverses);
	return snapshot;
}

void snapshot_free(struct snapshot *snapshot)
{
	if (!snapshot)
		return;
	classifier_free(snapshot->policies.classifier);
	list_foreach(filter, snapshot->filters.all)
		classifier_free((*filter)->classifier);
	classifier_free(snapshot->nat.classifier);
	classifier_free(snapshot->nat.reverse_classifier);
	for (enum kind kind = 0; kind < KINDS; kind++)
		roll_close(&snapshot->rolls->of[kind]);
	g_free(snapshot->rolls);
	placement_free(snapshot);
	g_aligned_free(snapshot);
}

const struct unit *snapshot_unit_named(const struct snapshot *snapshot, const char *name)
{
	return roll_find(&snapshot->rolls->of[UNITS], name);
}

const struct instance *snapshot_instance_named(const struct snapshot *snapshot, const char *name)
{
	return roll_find(&snapshot->rolls->of[INSTANCES], name);
}

const struct zone *snapshot_zone_named(const struct snapshot *snapshot, const char *name)
{
	return roll_find(&snapshot->rolls->of[ZONES], name);
}
