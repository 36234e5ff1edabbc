/* A configuration on its way through `commit check`: groups, references and every backend.
 * If it passes, the forwarder must be able to build its tables from it. */
#include "common/array.h"
#include "fwdd/compile/backend.h"
#include "fwdd/control/snapshot_build.h"
#include "fwdd/route/rib.h"
#include "mgmtd/commit/plan.h"
#include "schema/load.h"
#include "tests/fuzz/text.h"

/* A long seed is slow to run, and most of its mutations would fail it as a whole. */
#define SEED_LINES 40

void fuzz_start(void)
{
	g_autoptr(GPtrArray) trees = fixture_trees();

	array_foreach(const struct tree, tree, trees) {
		in_pieces(tree, SEED_LINES, seed_text);
		in_pieces(tree, UINT_MAX, seed_text);
	}
}

static void build_tables(GBytes *input)
{
	static const char *const ports[] = {"ge-0/0/0", "ge-0/0/1", "ge-0/0/2", "ge-0/0/3"};
	static const struct chassis chassis = {ports, G_N_ELEMENTS(ports), 2};
	struct snapshot *snapshot = snapshot_build(input, &chassis, NULL, NULL);
	struct rib *rib = rib_new(NULL);

	expect(snapshot, "the forwarder refuses a plan that passed");
	rib_configure(rib, snapshot);
	list_foreach(unit, snapshot->units)
		rib_set_unit(rib, unit->id, unit->id, true);
	rib_publish(rib);
	rib_free(rib);
	snapshot_free(snapshot);
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
	g_autoptr(report_t) report = report_new();
	g_autoptr(tree_t) tree = tree_load(NULL, (const char *)bytes, size, NULL, report);
	g_autoptr(commit_plan_t) plan = tree ? commit_plan_new(tree, NULL, report) : NULL;
	g_autofree char *errors = report_errors_text(report);

	expect(plan || *errors, "it is refused with no cause");
	for (unsigned i = 0; plan && i < plan->inputs->len; i++)
		if (plan->backends[i].prepare == forwarding_prepare)
			build_tables(plan->inputs->pdata[i]);
}
