#include "routing/compile/scope.h"

/* Junos marks a four-byte AS with an L. FRR goes by the number's size. */
static char *without_long_mark(const char *text)
{
	g_auto(GStrv) parts = g_strsplit(text, "L", 2);

	return g_strjoinv("", parts);
}

static bool is_small_but_long(const char *text)
{
	return strchr(text, 'L') && g_ascii_strtoull(text, NULL, 10) <= UINT16_MAX;
}

static char *frr_target(const struct scope *scope, const struct node *target)
{
	const char *text = node_value(target) + strlen("target:");

	if (is_small_but_long(text))
		report_error(scope->report, target,
		             "FRR cannot give an AS below 65536 the four-byte form; drop the L");
	return without_long_mark(text);
}

static const struct node *target_of(const struct network_instance *vrf, const char *direction)
{
	const struct node *targets = node_get(vrf->node, "vrf-target");
	const struct node *both = node_get(targets, "community");

	return node_get(targets, direction) ?: both;
}

static const struct node *distinguisher_of(const struct network_instance *vrf)
{
	return node_get(vrf->node, "route-distinguisher rd-type");
}

static char *frr_distinguisher(const struct scope *scope, const struct node *distinguisher)
{
	const char *text = node_value(distinguisher);
	char *plain = without_long_mark(text);

	if (is_small_but_long(text))
		report_warning(scope->report, distinguisher,
		               "FRR sends an AS below 65536 in the two-byte form, as %s", plain);
	array_foreach(const struct network_instance, other, scope->network->instances) {
		if (other == scope->instance)
			break;
		if (other->type != INSTANCE_VRF || !distinguisher_of(other))
			continue;
		g_autofree char *taken = without_long_mark(node_value(distinguisher_of(other)));
		if (g_str_equal(taken, plain))
			report_error(scope->report, distinguisher,
			             "%s already has this distinguisher; give each VRF its own",
			             other->name);
	}
	return plain;
}

/* FRR would import from the other VRFs of this router, which Junos does not. */
static void keep_out_local_routes(const struct scope *scope, struct stanza *family,
                                  const char *target)
{
	g_autofree char *name = g_strconcat("policy-remote-", scope->instance->linux_name, NULL);
	struct stanza *bgpd = scope_daemon(scope, "bgpd");
	unsigned count = 0;

	array_foreach(const struct network_instance, other, scope->network->instances) {
		const struct node *exported =
			other->type == INSTANCE_VRF ? target_of(other, "export") : NULL;

		if (other != scope->instance && exported &&
		    g_str_equal(node_value(exported), target))
			stanza_add(stanza_add(bgpd, "route-map %s deny %u", name, ++count),
			           "match source-vrf %s", other->linux_name);
	}
	if (count) {
		stanza_add(bgpd, "route-map %s permit 1000", name);
		stanza_add(family, "route-map vpn import\t%s", name);
	}
}

static void compile_import(const struct scope *scope, struct stanza *family)
{
	const struct node *target = target_of(scope->instance, "import");
	if (!target)
		return;

	g_autofree char *text = frr_target(scope, target);
	keep_out_local_routes(scope, family, node_value(target));
	stanza_add(family, "rt vpn import\t%s", text);
	stanza_add(family, "import vpn");
}

static void compile_export(const struct scope *scope, struct stanza *family)
{
	const struct node *target = target_of(scope->instance, "export");
	if (!target)
		return;

	g_autofree char *text = frr_target(scope, target);
	stanza_add(family, "redistribute connected\troute-map policy-origin-igp");
	stanza_add(family, "redistribute static\troute-map policy-origin-igp");
	stanza_add(family, "label vpn export\t%u", scope->instance->table_label);
	stanza_add(family, "rt vpn export\t%s", text);
	stanza_add(family, "export vpn");
}

static bool check_statements(const struct scope *scope)
{
	static const char *const statements[] = {"route-distinguisher", "vrf-target",
	                                         "vrf-table-label"};
	const struct node *node = scope->instance->node;

	for (unsigned i = 0; i < G_N_ELEMENTS(statements); i++)
		if (node_has(node, statements[i]) && scope->instance->type != INSTANCE_VRF)
			report_error(scope->report, node_get(node, statements[i]),
			             "only an instance of type vrf takes this");
	if (scope->instance->type != INSTANCE_VRF)
		return false;
	if (!distinguisher_of(scope->instance) && node_has(node, "vrf-target"))
		report_error(scope->report, node,
		             "a VRF with a target needs a route-distinguisher");
	return distinguisher_of(scope->instance);
}

void compile_vpn(const struct scope *scope)
{
	if (!check_statements(scope))
		return;

	g_autofree char *distinguisher =
		frr_distinguisher(scope, distinguisher_of(scope->instance));
	/* Without BGP in the default instance, there is nobody to exchange routes with. */
	if (!scope->master_speaks_bgp || !node_has(scope->instance->node, "vrf-target"))
		return;

	stanza_add(stanza_add(scope_daemon(scope, "bgpd"), "route-map policy-origin-igp permit 1"),
	           "set origin igp");
	struct stanza *family = scope_bgp_unicast(scope_bgp(scope), "ipv4 unicast");
	stanza_add(family, "rd vpn export\t%s", distinguisher);
	compile_export(scope, family);
	compile_import(scope, family);
}
