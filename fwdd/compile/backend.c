#include "fwdd/compile/backend.h"

#include "common/channel.h"
#include "common/paths.h"
#include "fwdd/compile/compiler.h"

/* Long enough for fwdd to start in an emulated machine. */
#define APPLY_TIMEOUT_MS 90000

static void compile(struct compiler *compiler)
{
	compile_instances(compiler);
	compile_units(compiler);
	compile_ethernet(compiler);
	compile_tunnels(compiler);
	compile_vrrp(compiler);
	compile_flow_options(compiler);
	compile_screens(compiler);
	compile_zones(compiler);
	compile_address_books(compiler);
	compile_applications(compiler);
	compile_policies(compiler);
	compile_nat(compiler);
	compile_filters(compiler);
}

static GHashTable *table_by_name(void)
{
	return g_hash_table_new(g_str_hash, g_str_equal);
}

GBytes *forwarding_prepare(const struct node *config, const struct network *network,
                           struct report *report)
{
	g_autoptr(GHashTable) units = table_by_name(), instances = table_by_name(),
			      zones = table_by_name(), vrf_groups = table_by_name(),
			      screens = table_by_name(), predefined = table_by_name();
	g_autoptr(GHashTable) compiled = g_hash_table_new(NULL, NULL);
	g_autoptr(GHashTable) books = g_hash_table_new(NULL, NULL);
	g_autoptr(GPtrArray) open_sets = g_ptr_array_new();
	struct plan *plan = plan_new();

	compile(&(struct compiler){
		.config = config,
		.network = network,
		.report = report,
		.plan = plan,
		.snapshot = PLAN_NEW(plan, struct snapshot),
		.units = units,
		.instances = instances,
		.zones = zones,
		.vrf_groups = vrf_groups,
		.screens = screens,
		.predefined = predefined,
		.compiled = compiled,
		.books = books,
		.open_sets = open_sets,
	});
	return plan_finish(plan);
}

bool forwarding_apply(GBytes *plan, GError **error)
{
	return channel_hand_over(FWDD_SOCKET, APPLY_TIMEOUT_MS,
	                         json_pack("{ss}", "request", "apply"), plan, error);
}
