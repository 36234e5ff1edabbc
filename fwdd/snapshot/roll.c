#include "fwdd/snapshot/roll.h"

static void identity_free(void *data)
{
	struct identity *identity = data;

	g_clear_pointer(&identity->tally, tally_release);
	g_free(identity);
}

void roll_open(struct roll *roll, const struct roll_kind *kind)
{
	*roll = (struct roll){
		.kind = kind,
		.identities = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, identity_free),
		.things = g_new0(const void *, kind->id_limit),
	};
}

void roll_close(struct roll *roll)
{
	g_hash_table_unref(roll->identities);
	g_free(roll->things);
}

static uint32_t unused_id(struct roll *roll, const struct roll *previous)
{
	do
		roll->last_new_id++;
	while (previous && previous->things[roll->last_new_id]);
	g_assert(roll->last_new_id < roll->kind->id_limit);
	return roll->last_new_id;
}

const struct identity *roll_enter(struct roll *roll, const struct roll *previous, const char *name,
                                  const void *thing, uint32_t generation, unsigned workers)
{
	const struct identity *old =
		previous ? g_hash_table_lookup(previous->identities, name) : NULL;
	struct identity *identity = g_new0(struct identity, 1);

	identity->id = old ? old->id : unused_id(roll, previous);
	identity->born = old ? old->born : generation;
	if (roll->kind->counters)
		identity->tally =
			old ? tally_hold(old->tally) : tally_new(workers, roll->kind->counters);

	roll->things[identity->id] = thing;
	g_hash_table_insert(roll->identities, (char *)name, identity);
	return identity;
}

const void *roll_find(const struct roll *roll, const char *name)
{
	const struct identity *identity = name ? g_hash_table_lookup(roll->identities, name) : NULL;
	return identity ? roll->things[identity->id] : NULL;
}
