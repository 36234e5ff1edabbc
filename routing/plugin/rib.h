/* What zebra has selected, in the terms of the route feed.
 *
 * These read zebra's own tables, so they run on its main thread only. */
#pragma once

#include "routing/plugin/prelude.h"

#include "common/route_feed.h"
#include "zebra/rib.h"
#include "zebra/rt.h"

/* A record of the feed as it is sent. With only its key filled in, it is a key. */
struct selection {
	struct feed_record record;
	struct feed_hop hops[FEED_MAX_HOPS];
	/* Not sent. The route is a static one to another table, which fwdd has from its
	 * configuration and FRR as a route through the host tunnel. */
	bool next_table;
};

struct feed_record rib_route_key(const struct vrf *vrf, const struct prefix *prefix);
struct feed_record rib_label_key(mpls_label_t label);

/* What holds for a key now. Returns the route that it came from, if any. */
const struct route_entry *rib_select(const struct feed_record *key, struct selection *selection);

/* Whether packets really take this next hop, which is then copied to `hop`. */
bool rib_read_hop(const struct nexthop *nexthop, struct feed_hop *hop);

/* bgpd leads a direct route of another VRF to that one's loopback, for a second lookup. */
bool rib_leads_to_table(const struct route_entry *route, const struct nexthop *nexthop);

typedef void rib_key_fn(const struct feed_record *key, void *context);
void rib_each_route(const struct vrf *vrf, rib_key_fn *visit, void *context);
void rib_each_key(rib_key_fn *visit, void *context);
