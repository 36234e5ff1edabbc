/* What routes a BGP neighbour exchanges. */
#include "routing/compile/peer.h"
#include "routing/compile/policy.h"
#include "routing/frr/change.h"

#define MAX_PATHS 16

static void compile_multipath(const struct peer *peer, struct stanza *routes)
{
	const struct node *multipath = peer_get(peer, "multipath");

	if (multipath)
		stanza_add(routes, "maximum-paths%s\t%d", peer->internal ? " ibgp" : "", MAX_PATHS);
	if (node_has(multipath, "multiple-as"))
		stanza_add(peer->router, "bgp bestpath as-path multipath-relax");
}

static void apply_policies(const struct peer *peer, struct stanza *routes,
                           const struct policy_use *use, const struct node *chain)
{
	stanza_add(routes, "neighbor %s route-map" VALUE_HERE "%s\t%s", peer->address,
	           use->place == BGP_IMPORT ? "in" : "out", policy_compile(use, chain).text);
}

/* Activation comes after the policies, so that no route passes without them. */
static void activate(const struct peer *peer, struct stanza *routes, int family,
                     const struct node *options)
{
	const struct node *import = peer_get(peer, "import");

	if (import)
		apply_policies(peer, routes,
		               &(struct policy_use){peer->scope, BGP_IMPORT, family, "bgp"},
		               import);
	stanza_add(routes, "neighbor %s activate", peer->address);
	if (peer->internal && peer_get(peer, "cluster"))
		stanza_add(routes, "neighbor %s route-reflector-client", peer->address);
	if (!peer->internal && peer_get(peer, "as-override"))
		stanza_add(routes, "neighbor %s as-override", peer->address);
	if (!peer->internal && peer_get(peer, "remove-private"))
		stanza_add(routes, "neighbor %s remove-private-AS", peer->address);
	if (node_has(options, "prefix-limit"))
		stanza_add(routes, "neighbor %s maximum-prefix\t%u%s", peer->address,
		           node_uint(options, "prefix-limit maximum", 0),
		           node_has(options, "prefix-limit teardown") ? " restart 1"
		                                                      : " warning-only");
}

static void compile_unicast(const struct peer *peer, int family, const struct node *options)
{
	struct stanza *routes = scope_bgp_unicast(peer->router, family);
	const struct node *export = peer_get(peer, "export");

	if (export)
		policy_offer_routes(peer->scope, routes, family);
	apply_policies(peer, routes, &(struct policy_use){peer->scope, BGP_EXPORT, family}, export);
	compile_multipath(peer, routes);
	activate(peer, routes, family, options);
}

static void compile_vpn_family(const struct peer *peer, const struct node *options)
{
	struct stanza *routes = stanza_add(peer->router, "address-family ipv4 vpn");
	const struct node *export = peer_get(peer, "export");
	g_autoptr(GPtrArray) vrfs = g_ptr_array_new();

	/* What a VRF exports is for its own policy alone to say. */
	array_foreach(struct network_instance, instance, peer->scope->network->instances)
		if (instance->type == INSTANCE_VRF)
			g_ptr_array_add(vrfs, instance);
	if (export)
		apply_policies(peer, routes,
		               &(struct policy_use){peer->scope, VPN_SESSION_EXPORT, AF_INET, "bgp",
		                                    vrfs, "permit",
		                                    peer_get(peer, "cluster") != NULL},
		               export);
	activate(peer, routes, AF_INET, options);
}

void compile_families(const struct peer *peer)
{
	const struct node *chosen = peer_get(peer, "family");
	const struct node *inet = node_get(chosen, "inet unicast");
	const struct node *inet6 = node_get(chosen, "inet6 unicast");
	const struct node *vpn = node_get(chosen, "inet-vpn unicast");

	if (inet || (!chosen && peer->family == AF_INET))
		compile_unicast(peer, AF_INET, inet);
	if (inet6 || (!chosen && peer->family == AF_INET6))
		compile_unicast(peer, AF_INET6, inet6);
	if (vpn && scope_is_default(peer->scope))
		compile_vpn_family(peer, vpn);
	else if (vpn)
		report_error(peer->scope->report, vpn,
		             "only the default instance exchanges VPN routes; use family inet");
}
