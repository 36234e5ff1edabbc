#include "routing/compile/scope.h"

#define HOLD_SECONDS 90
#define SHORTEST_HOLD_SECONDS 3
#define KEEPALIVES_IN_HOLD 3
#define CONNECT_RETRY_SECONDS 5
#define DESCRIPTION_SIZE 80

static const struct family {
	const char *statement, *frr;
} families[] = {
	{"inet unicast", "ipv4 unicast"},
	{"inet-vpn unicast", "ipv4 vpn"},
};

struct peer {
	const struct node *bgp, *group, *neighbor;
	const char *address;
	bool internal;
};

/* The neighbour's own statement, or else its group's, or else that of all BGP. */
static const struct node *inherited(const struct peer *peer, const char *path)
{
	const struct node *own = node_get(peer->neighbor, path);
	const struct node *of_group = node_get(peer->group, path);
	const struct node *of_all = node_get(peer->bgp, path);

	return own ?: of_group ?: of_all;
}

static uint32_t inherited_uint(const struct peer *peer, const char *path, uint32_t absent)
{
	const struct node *leaf = inherited(peer, path);

	return leaf ? g_ascii_strtoull(node_value(leaf), NULL, 10) : absent;
}

static void compile_remote_as(const struct scope *scope, struct stanza *router,
                              const struct peer *peer)
{
	uint32_t peer_as = inherited_uint(peer, "peer-as", peer->internal ? scope->as_number : 0);

	if (!peer_as)
		report_error(scope->report, peer->neighbor,
		             "an external neighbour needs peer-as; set that, or 'type internal'");
	else if (peer->internal != (peer_as == scope->as_number))
		report_error(scope->report, peer->neighbor,
		             "peer-as %u does not suit an %s neighbour of AS %u; change it, or the "
		             "group's type",
		             peer_as, peer->internal ? "internal" : "external", scope->as_number);
	stanza_add(router, "neighbor %s remote-as\t%u", peer->address, peer_as);
}

static void compile_timers(const struct scope *scope, struct stanza *router,
                           const struct peer *peer)
{
	unsigned hold = inherited_uint(peer, "hold-time", HOLD_SECONDS);

	if (hold > 0 && hold < SHORTEST_HOLD_SECONDS)
		report_error(scope->report, inherited(peer, "hold-time"),
		             "it must be 0, or at least %d seconds", SHORTEST_HOLD_SECONDS);
	stanza_add(router, "neighbor %s timers\t%u %u", peer->address, hold / KEEPALIVES_IN_HOLD,
	           hold);
	stanza_add(router, "neighbor %s timers connect\t%d", peer->address, CONNECT_RETRY_SECONDS);
}

static void compile_session(const struct scope *scope, struct stanza *router,
                            const struct peer *peer)
{
	const struct node *description = inherited(peer, "description");
	const struct node *source = inherited(peer, "local-address");

	compile_remote_as(scope, router, peer);
	if (description && *node_value(description)) {
		g_autofree char *escaped =
			g_uri_escape_string(node_value(description), NULL, false);
		stanza_add(router, "neighbor %s description\t%.*s", peer->address, DESCRIPTION_SIZE,
		           escaped);
	}
	if (source && !strchr(node_value(source), ':') != !strchr(peer->address, ':'))
		report_error(scope->report, peer->neighbor,
		             "local-address %s is of the other family; give this neighbour its own",
		             node_value(source));
	if (source)
		stanza_add(router, "neighbor %s update-source\t%s", peer->address,
		           node_value(source));
	if (inherited(peer, "passive"))
		stanza_add(router, "neighbor %s passive", peer->address);
	compile_timers(scope, router, peer);
}

static void compile_cluster(const struct scope *scope, struct stanza *router,
                            const struct peer *peer)
{
	const struct node *cluster = inherited(peer, "cluster");
	const struct stanza *earlier = stanza_find(router, "bgp cluster-id");

	if (!cluster || !peer->internal)
		return;
	if (earlier && !g_str_equal(earlier->value, node_value(cluster)))
		report_error(scope->report, cluster,
		             "Savin has one cluster id, which is already %s", earlier->value);
	else
		stanza_add(router, "bgp cluster-id\t%s", node_value(cluster));
}

static void compile_family(struct stanza *router, const struct peer *peer,
                           const struct family *family)
{
	struct stanza *routes = stanza_add(router, "address-family %s", family->frr);

	if (g_str_has_suffix(family->frr, "unicast"))
		scope_bgp_unicast(router, family->frr);
	stanza_add(routes, "neighbor %s activate", peer->address);
	if (peer->internal && inherited(peer, "cluster"))
		stanza_add(routes, "neighbor %s route-reflector-client", peer->address);
}

static void compile_families(struct stanza *router, const struct peer *peer)
{
	const struct node *chosen = inherited(peer, "family");

	for (unsigned i = 0; i < G_N_ELEMENTS(families); i++)
		if (chosen ? node_has(chosen, families[i].statement) : i == 0)
			compile_family(router, peer, &families[i]);
}

static bool is_own_address(const struct network_instance *instance, const char *text)
{
	array_foreach(const struct network_unit, unit, instance->units)
		array_foreach(const struct ip_prefix, address, unit->addresses)
			if (g_str_equal(ip_address_text(address->family, address->bytes).text,
			                text))
				return true;
	return false;
}

static bool check_neighbor(const struct scope *scope, const struct peer *peer)
{
	node_foreach(group, peer->bgp, "group") {
		if (group == peer->group)
			break;
		if (node_entry(group, "neighbor", peer->address)) {
			report_error(scope->report, peer->neighbor,
			             "%s is already in group %s; a neighbour has one group",
			             peer->address, node_value(group));
			return false;
		}
	}
	/* One list of neighbours is often given to every router of a mesh. */
	if (is_own_address(scope->instance, peer->address)) {
		report_warning(scope->report, peer->neighbor,
		               "%s is this router's own address, so there is no session",
		               peer->address);
		return false;
	}
	return true;
}

static void compile_group(const struct scope *scope, struct stanza *router, const struct node *bgp,
                          const struct node *group)
{
	bool internal = g_str_equal(node_string(group, "type", "external"), "internal");

	node_foreach(neighbor, group, "neighbor") {
		const struct peer peer = {bgp, group, neighbor, node_value(neighbor), internal};

		if (!check_neighbor(scope, &peer))
			continue;
		compile_cluster(scope, router, &peer);
		compile_session(scope, router, &peer);
		compile_families(router, &peer);
	}
}

void compile_bgp(const struct scope *scope)
{
	const struct node *bgp = node_get(scope->protocols, "bgp");

	if (node_has(bgp, "disable") || !node_has(bgp, "group") ||
	    !scope_need_router_id(scope, bgp))
		return;
	if (!scope->as_number) {
		report_error(
			scope->report, bgp,
			"BGP needs an AS number; set [edit routing-options autonomous-system]");
		return;
	}

	struct stanza *router = scope_bgp(scope);
	node_foreach(group, bgp, "group")
		compile_group(scope, router, bgp, group);
}
