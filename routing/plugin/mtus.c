#include "routing/plugin/mtus.h"

#include "lib/vrf.h"

#define REVIEW_SECONDS 1

struct use {
	ifindex_t ifindex;
	vrf_id_t unit_vrf;
	vrf_id_t route_vrf;
	unsigned mtu;
};

static struct {
	struct event_loop *loop;
	struct event *review;
	GHashTable *uses; /* a set of struct use */
	void (*outdated)(const struct vrf *vrf);
} mtus;

static unsigned hash_use(const void *pointer)
{
	const struct use *use = pointer;

	return use->ifindex ^ use->route_vrf << 16;
}

static int uses_equal(const void *one, const void *other)
{
	return !memcmp(one, other, sizeof(struct use));
}

static void review(struct event *event G_GNUC_UNUSED)
{
	const struct use *use;
	GHashTableIter uses;
	g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);

	g_hash_table_iter_init(&uses, mtus.uses);
	while (g_hash_table_iter_next(&uses, (void **)&use, NULL)) {
		const struct interface *unit = if_lookup_by_index(use->ifindex, use->unit_vrf);
		struct vrf *vrf = vrf_lookup_by_id(use->route_vrf);

		if (vrf && unit && unit->mtu == use->mtu)
			continue;
		if (vrf && unit && g_hash_table_add(told, vrf))
			mtus.outdated(vrf);
		g_hash_table_iter_remove(&uses);
	}
	if (g_hash_table_size(mtus.uses))
		event_add_timer(mtus.loop, review, NULL, REVIEW_SECONDS, &mtus.review);
}

unsigned mtu_for_route(const struct vrf *vrf, const struct interface *unit)
{
	struct use use = {unit->ifindex, unit->vrf->vrf_id, vrf->vrf_id, unit->mtu};

	if (!g_hash_table_contains(mtus.uses, &use)) {
		g_hash_table_add(mtus.uses, g_memdup2(&use, sizeof use));
		event_add_timer(mtus.loop, review, NULL, REVIEW_SECONDS, &mtus.review);
	}
	return use.mtu;
}

void mtus_start(struct event_loop *loop, void (*outdated)(const struct vrf *vrf))
{
	mtus.loop = loop;
	mtus.outdated = outdated;
	mtus.uses = g_hash_table_new_full(hash_use, uses_equal, g_free, NULL);
}
