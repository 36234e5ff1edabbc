/* OSPF as a whole: its areas, and the routes that it exports. */
#include "routing/compile/policy.h"
#include "routing/frr/change.h"

#define INTERNAL_PREFERENCE 10
#define EXTERNAL_PREFERENCE 150

static void compile_stub(const struct scope *scope, struct stanza *router, const struct node *area)
{
	const struct node *stub = node_get(area, "stub");

	if (!stub)
		return;
	if (g_str_equal(node_value(area), "0.0.0.0"))
		report_error(scope->report, stub, "the backbone cannot be a stub area");
	stanza_add(router, "area %s stub", node_value(area));
	if (node_has(stub, "no-summaries"))
		stanza_add(router, "area %s stub no-summary", node_value(area));
	if (node_has(stub, "default-metric"))
		stanza_add(router, "area %s default-cost\t%u", node_value(area),
		           node_uint(stub, "default-metric", 0));
}

static bool has_static_default(const struct scope *scope)
{
	const struct node *options = node_get(scope->instance->node, "routing-options");
	bool found = node_entry(options, "static route", "0.0.0.0/0");

	node_foreach(table, options, "rib")
		found = found || node_entry(table, "static route", "0.0.0.0/0");
	return found;
}

/* ospfd's route maps cannot ask for a route's protocol, so each protocol has its own. */
static void compile_export(const struct scope *scope, struct stanza *router,
                           const struct node *chain)
{
	static const char *const sources[][2] = {
		{"direct", "connected"}, {"static", "static"}, {"bgp", "bgp"}};
	const char *source_of_default = has_static_default(scope) ? "static" : "bgp";

	stanza_add(router, "default-metric\t0");
	for (unsigned i = 0; i < G_N_ELEMENTS(sources); i++) {
		struct policy_name map = policy_compile(
			&(struct policy_use){scope, OSPF_EXPORT, AF_INET, sources[i][0]}, chain);

		stanza_add(router, "redistribute %s\troute-map %s", sources[i][1], map.text);
		/* `redistribute` passes over the default route. */
		if (g_str_equal(sources[i][0], source_of_default))
			stanza_add(router, "default-information originate\tmetric 0 route-map %s",
			           map.text);
	}
}

void compile_ospf_router(const struct scope *scope, const struct node *ospf)
{
	unsigned internal = node_uint(ospf, "preference", INTERNAL_PREFERENCE);
	/* ospfd keeps its router id for as long as it has neighbours. */
	struct stanza *router =
		stanza_add(scope_daemon(scope, "ospfd"), "router ospf vrf %s" REMADE_FOR "%s",
	                   scope->instance->linux_name, scope->router_id.text);

	stanza_add(router, "ospf router-id\t%s", scope->router_id.text);
	stanza_add(router, "log-adjacency-changes");
	stanza_add(router, "distance ospf\tintra-area %u inter-area %u external %u", internal,
	           internal, node_uint(ospf, "external-preference", EXTERNAL_PREFERENCE));
	if (node_has(ospf, "overload"))
		stanza_add(router, "max-metric router-lsa administrative");
	node_foreach(area, ospf, "area")
		compile_stub(scope, router, area);
	if (node_has(ospf, "export"))
		compile_export(scope, router, node_get(ospf, "export"));
}
