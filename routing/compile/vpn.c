/* A VRF's part in a layer 3 VPN. */
#include "routing/compile/policy.h"
#include "routing/frr/change.h"

static const struct node *distinguisher_of(const struct network_instance *instance)
{
	return instance->type == INSTANCE_VRF
	               ? node_get(instance->node, "route-distinguisher rd-type")
	               : NULL;
}

/* FRR tells a four-byte AS by its size, not by Junos's L. */
static char *frr_distinguisher(const struct node *distinguisher)
{
	g_auto(GStrv) parts = g_strsplit(node_value(distinguisher), "L", 2);

	return g_strjoinv("", parts);
}

static void check_distinguisher(const struct scope *scope, const struct node *distinguisher,
                                const char *text)
{
	if (strchr(node_value(distinguisher), 'L') &&
	    g_ascii_strtoull(text, NULL, 10) <= UINT16_MAX)
		report_warning(scope->report, distinguisher,
		               "FRR sends an AS below 65536 in the two-byte form, as %s", text);
	array_foreach(const struct network_instance, other, scope->network->instances) {
		if (other == scope->instance)
			break;

		g_autofree char *taken =
			distinguisher_of(other) ? frr_distinguisher(distinguisher_of(other)) : NULL;
		if (g_strcmp0(taken, text) == 0)
			report_error(scope->report, distinguisher,
			             "%s already has this distinguisher; give each VRF its own",
			             other->name);
	}
}

/* The targets of one direction, as FRR writes them. A policy overrides vrf-target. */
static GPtrArray *targets_of(const struct scope *scope, const struct network_instance *vrf,
                             bool importing)
{
	const struct node *chain = node_get(vrf->node, importing ? "vrf-import" : "vrf-export");
	const struct node *both = node_get(vrf->node, "vrf-target community");
	const struct node *own =
		node_get(vrf->node, importing ? "vrf-target import" : "vrf-target export");
	GPtrArray *targets = g_ptr_array_new_with_free_func(g_free);

	if (chain)
		policy_find_targets(scope, chain, importing, targets);
	else if (own || both)
		g_ptr_array_add(targets, frr_target(scope, own ?: both));
	return targets;
}

static bool share_a_target(GPtrArray *some, const GPtrArray *others)
{
	array_foreach(const char, target, others)
		if (g_ptr_array_find_with_equal_func(some, target, g_str_equal, NULL))
			return true;
	return false;
}

/* The other VRFs of this router that export one of `imported`. */
static GPtrArray *local_exporters(const struct scope *scope, GPtrArray *imported)
{
	GPtrArray *vrfs = g_ptr_array_new();

	array_foreach(struct network_instance, other, scope->network->instances) {
		if (other->type != INSTANCE_VRF || other == scope->instance)
			continue;

		g_autoptr(GPtrArray) exported = targets_of(scope, other, false);
		if (share_a_target(imported, exported))
			g_ptr_array_add(vrfs, other);
	}
	return vrfs;
}

static char *joined(GPtrArray *words)
{
	GString *row = g_string_new(NULL);

	for (unsigned i = 0, first; i < words->len; i++)
		if (g_ptr_array_find_with_equal_func(words, words->pdata[i], g_str_equal, &first) &&
		    first == i)
			g_string_append_printf(row, "%s%s", i ? " " : "", (char *)words->pdata[i]);
	return g_string_free_and_steal(row);
}

static void compile_import(const struct scope *scope, struct stanza *family, GPtrArray *targets)
{
	const struct node *chain = node_get(scope->instance->node, "vrf-import");
	/* FRR would import from them, where Junos takes only what other routers send. */
	g_autoptr(GPtrArray) local = local_exporters(scope, targets);
	const struct policy_use use = {scope, VRF_IMPORT, AF_INET, "bgp", local, "deny"};
	g_autofree char *row = joined(targets);

	if (chain || local->len)
		stanza_add(family, "route-map vpn import" VALUE_HERE "\t%s",
		           policy_compile(&use, chain).text);
	stanza_add(family, "rt vpn import" VALUE_HERE "\t%s", row);
	stanza_add(family, "import vpn");
}

static void compile_export(const struct scope *scope, struct stanza *family, GPtrArray *targets)
{
	const struct node *chain = node_get(scope->instance->node, "vrf-export");
	const struct policy_use use = {scope, VRF_EXPORT, AF_INET};

	policy_offer_routes(scope, family, AF_INET);
	stanza_add(family, "label vpn export" VALUE_HERE "\t%u", scope->instance->table_label);
	if (chain)
		stanza_add(family, "route-map vpn export" VALUE_HERE "\t%s",
		           policy_compile(&use, chain).text);
	else
		stanza_add(family, "rt vpn export" VALUE_HERE "\t%s", (char *)targets->pdata[0]);
	stanza_add(family, "export vpn");
}

/* Returns whether the instance takes part in a VPN. */
static bool check_statements(const struct scope *scope)
{
	static const char *const statements[] = {"route-distinguisher", "vrf-target", "vrf-import",
	                                         "vrf-export", "vrf-table-label"};
	const struct node *node = scope->instance->node;

	for (unsigned i = 0; i < G_N_ELEMENTS(statements); i++)
		if (node_has(node, statements[i]) && scope->instance->type != INSTANCE_VRF)
			report_error(scope->report, node_get(node, statements[i]),
			             "only an instance of type vrf takes this");
	if (scope->instance->type == INSTANCE_VRF && !distinguisher_of(scope->instance) &&
	    (node_has(node, "vrf-target") || node_has(node, "vrf-import") ||
	     node_has(node, "vrf-export")))
		report_error(scope->report, node, "a VRF with targets needs a route-distinguisher");
	return distinguisher_of(scope->instance);
}

void compile_vpn(const struct scope *scope)
{
	if (!check_statements(scope))
		return;

	g_autofree char *distinguisher = frr_distinguisher(distinguisher_of(scope->instance));
	g_autoptr(GPtrArray) imported = targets_of(scope, scope->instance, true);
	g_autoptr(GPtrArray) exported = targets_of(scope, scope->instance, false);

	check_distinguisher(scope, distinguisher_of(scope->instance), distinguisher);
	/* VPN routes pass through the default instance's BGP. */
	if (!scope->master_has_bgp)
		return;

	struct stanza *family = scope_bgp_unicast(scope_bgp(scope), AF_INET);
	stanza_add(family, "rd vpn export" VALUE_HERE "\t%s", distinguisher);
	if (exported->len)
		compile_export(scope, family, exported);
	if (imported->len)
		compile_import(scope, family, imported);
}
