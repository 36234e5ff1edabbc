/* How a BGP neighbour connects. */
#include "routing/compile/peer.h"

#define HOLD_SECONDS 90
#define SHORTEST_HOLD_SECONDS 3
#define KEEPALIVES_IN_HOLD 3
#define CONNECT_RETRY_SECONDS 5
#define MULTIHOP_TTL 64
#define DESCRIPTION_SIZE 80
#define KEY_SIZE 80
/* How long a restarted bgpd waits for its neighbours' tables before it chooses routes. */
#define DEFERRAL_SECONDS 30

uint32_t peer_uint(const struct peer *peer, const char *path, uint32_t absent)
{
	const struct node *leaf = peer_get(peer, path);

	return leaf ? g_ascii_strtoull(node_value(leaf), NULL, 10) : absent;
}

static const char *local_as_options(const struct peer *peer)
{
	const struct node *local_as = peer_get(peer, "local-as");
	const struct node *alone = node_get(local_as, "no-prepend-global-as");

	if (node_has(local_as, "private"))
		return alone ? " no-prepend replace-as" : " no-prepend";
	if (alone)
		report_unsupported(peer->scope->report, alone,
		                   "FRR takes this only with 'private'");
	return "";
}

static void compile_as_numbers(const struct peer *peer)
{
	uint32_t own_as = peer->scope->as_number;
	uint32_t local_as = peer_uint(peer, "local-as as-number", own_as);
	uint32_t peer_as = peer_uint(peer, "peer-as", peer->internal ? local_as : 0);
	struct report *report = peer->scope->report;

	if (!peer_as)
		report_error(report, peer->neighbor,
		             "an external neighbour needs peer-as; set that, or 'type internal'");
	else if (local_as != own_as && (peer->internal || peer_as == own_as))
		report_unsupported(
			report, peer_get(peer, "local-as"),
			"FRR takes another local AS only towards another autonomous system");
	else if (peer->internal != (peer_as == local_as))
		report_error(report, peer->neighbor,
		             "peer-as %u does not suit an %s neighbour of AS %u; change it, or the "
		             "group's type",
		             peer_as, peer->internal ? "internal" : "external", local_as);
	stanza_add(peer->router, "neighbor %s\tremote-as %u", peer->address, peer_as);
	if (local_as != own_as)
		stanza_add(peer->router, "neighbor %s local-as\t%u%s", peer->address, local_as,
		           local_as_options(peer));
}

static void compile_timers(const struct peer *peer)
{
	unsigned hold = peer_uint(peer, "hold-time", HOLD_SECONDS);

	if (hold > 0 && hold < SHORTEST_HOLD_SECONDS)
		report_error(peer->scope->report, peer_get(peer, "hold-time"),
		             "it must be 0, or at least %d seconds", SHORTEST_HOLD_SECONDS);
	stanza_add(peer->router, "neighbor %s timers\t%u %u", peer->address,
	           hold / KEEPALIVES_IN_HOLD, hold);
	stanza_add(peer->router, "neighbor %s timers connect\t%d", peer->address,
	           CONNECT_RETRY_SECONDS);
}

static void compile_transport(const struct peer *peer)
{
	const struct node *source = peer_get(peer, "local-address");
	const struct node *multihop = peer_get(peer, "multihop");
	const struct node *key = peer_get(peer, "authentication-key");

	if (source && (strchr(node_value(source), ':') ? AF_INET6 : AF_INET) != peer->family)
		report_error(peer->scope->report, peer->neighbor,
		             "local-address %s is of the other family; give this neighbour its own",
		             node_value(source));
	if (source)
		stanza_add(peer->router, "neighbor %s update-source\t%s", peer->address,
		           node_value(source));
	if (multihop && !peer->internal)
		stanza_add(peer->router, "neighbor %s ebgp-multihop\t%u", peer->address,
		           node_uint(multihop, "ttl", MULTIHOP_TTL));
	if (key)
		stanza_add(peer->router, "neighbor %s password\t%s", peer->address,
		           scope_key(peer->scope, key, KEY_SIZE));
	if (peer_get(peer, "passive"))
		stanza_add(peer->router, "neighbor %s passive", peer->address);
}

static void compile_graceful_restart(const struct peer *peer)
{
	peer_set_for_all(peer, "bgp graceful-restart restart-time",
	                 peer_get(peer, "graceful-restart restart-time"));
	peer_set_for_all(peer, "bgp graceful-restart stalepath-time",
	                 peer_get(peer, "graceful-restart stale-routes-time"));
	if (node_has(peer_get(peer, "graceful-restart"), "disable")) {
		stanza_add(peer->router, "neighbor %s graceful-restart-disable", peer->address);
	} else if (scope_restarts_gracefully(peer->scope)) {
		stanza_add(peer->router, "bgp graceful-restart preserve-fw-state");
		stanza_add(peer->router, "bgp graceful-restart select-defer-time\t%d",
		           DEFERRAL_SECONDS);
		stanza_add(peer->router, "neighbor %s graceful-restart", peer->address);
	}
}

static void compile_bfd(const struct peer *peer)
{
	const struct node *bfd = peer_get(peer, "bfd-liveness-detection");

	if (!bfd)
		return;
	stanza_add(peer->router, "neighbor %s bfd", peer->address);
	stanza_add(peer->router, "neighbor %s bfd profile\t%s", peer->address,
	           bfd_profile(peer->scope, bfd));
}

void compile_session(const struct peer *peer)
{
	const struct node *description = peer_get(peer, "description");

	compile_as_numbers(peer);
	if (description && *node_value(description)) {
		g_autofree char *escaped =
			g_uri_escape_string(node_value(description), NULL, false);
		stanza_add(peer->router, "neighbor %s description\t%.*s", peer->address,
		           DESCRIPTION_SIZE, escaped);
	}
	compile_transport(peer);
	compile_timers(peer);
	compile_graceful_restart(peer);
	compile_bfd(peer);
	if (peer_get(peer, "shutdown"))
		stanza_add(peer->router, "neighbor %s shutdown", peer->address);
}
