#include "routing/plugin/kernel_route.h"

#include "common/ip.h"
#include "common/netns.h"
#include "routing/plugin/mtus.h"

#include <libmnl/libmnl.h>

/* zebra ignores routes of this protocol, so it never takes the mirror for news. */
#define MIRROR_PROTOCOL RTPROT_REDIRECT
/* After direct routes, and before a leased default. */
#define MIRROR_METRIC 512
#define MANAGEMENT_PORT "fxp0"

static bool can_be_source(const struct prefix *address, int family)
{
	return address->family == family && !rib_is_link_local(address);
}

/* The unit's address on the gateway's subnet, or else its first. */
static const struct prefix *source_address(struct interface *unit, const struct feed_hop *hop,
                                           int family)
{
	struct prefix gateway = {.family = hop->gateway_family,
	                         .prefixlen = 8 * ip_size(hop->gateway_family)};
	const struct prefix *first = NULL;
	struct connected *connected;

	memcpy(&gateway.u, hop->gateway, sizeof hop->gateway);
	frr_each(if_connected, unit->connected, connected)
	{
		if (!can_be_source(connected->address, family))
			continue;
		if (gateway.family == family && prefix_match(connected->address, &gateway))
			return connected->address;
		first = first ?: connected->address;
	}
	return first;
}

/* A VPN route leaves by a unit of another instance, whose address is of no use
 * here. Linux then chooses one of the VRF's own. */
static void put_tunnel_hop(struct nlmsghdr *request, const struct interface *tunnel,
                           struct interface *unit, const struct feed_hop *hop, int family)
{
	const struct prefix *source =
		unit->vrf == tunnel->vrf ? source_address(unit, hop, family) : NULL;

	mnl_attr_put_u32(request, RTA_OIF, tunnel->ifindex);
	if (source)
		mnl_attr_put(request, RTA_PREFSRC, ip_size(family), &source->u);

	struct nlattr *metrics = mnl_attr_nest_start(request, RTA_METRICS);
	mnl_attr_put_u32(request, RTAX_MTU,
	                 mtu_for_route(tunnel->vrf, unit) - hop->label_count * sizeof(mpls_lse_t));
	mnl_attr_nest_end(request, metrics);
}

static bool put_hop(struct nlmsghdr *request, struct vrf *vrf, const struct feed_hop *hop,
                    int family)
{
	struct interface *unit =
		if_lookup_by_index(hop->ifindex, vrf_lookup_by_name(hop->instance)->vrf_id);
	const struct interface *tunnel = if_lookup_by_name_vrf(HOST_TUNNEL, vrf);

	if (unit && unit->vrf == vrf && g_str_equal(unit->name, MANAGEMENT_PORT)) {
		mnl_attr_put_u32(request, RTA_OIF, unit->ifindex);
		if (hop->gateway_family == family)
			mnl_attr_put(request, RTA_GATEWAY, ip_size(family), hop->gateway);
		return true;
	}
	if (unit && tunnel)
		put_tunnel_hop(request, tunnel, unit, hop, family);
	return unit && tunnel;
}

static bool put_bare_tunnel(struct nlmsghdr *request, struct vrf *vrf)
{
	const struct interface *tunnel = if_lookup_by_name_vrf(HOST_TUNNEL, vrf);

	if (tunnel)
		mnl_attr_put_u32(request, RTA_OIF, tunnel->ifindex);
	return tunnel;
}

/* Returns the type of route that Linux should have, or RTN_UNSPEC for none. */
static uint8_t put_selection(struct nlmsghdr *request, struct vrf *vrf,
                             const struct feed_record *key)
{
	struct selection selection;
	const struct route_entry *route = rib_select(key, &selection);

	if (!route || RIB_SYSTEM_ROUTE(route))
		return RTN_UNSPEC;
	if (selection.next_table ||
	    (selection.record.hop_count && selection.hops->ifindex == FEED_TABLE))
		return put_bare_tunnel(request, vrf) ? RTN_UNICAST : RTN_UNSPEC;
	switch (selection.record.action) {
	case FEED_FORWARD:
		return put_hop(request, vrf, selection.hops, key->family) ? RTN_UNICAST
		                                                          : RTN_UNSPEC;
	case FEED_DISCARD:
		return RTN_BLACKHOLE;
	case FEED_REJECT:
		return RTN_UNREACHABLE;
	default:
		return RTN_UNSPEC;
	}
}

size_t kernel_route_request(void *buffer, struct vrf *vrf, const struct feed_record *key)
{
	struct nlmsghdr *request = mnl_nlmsg_put_header(buffer);
	struct rtmsg *route = mnl_nlmsg_put_extra_header(request, sizeof *route);

	mnl_attr_put(request, RTA_DST, ip_size(key->family), key->prefix);
	mnl_attr_put_u32(request, RTA_PRIORITY, MIRROR_METRIC);

	uint8_t type = put_selection(request, vrf, key);
	*route = (struct rtmsg){
		.rtm_family = key->family,
		.rtm_dst_len = key->prefix_length,
		.rtm_table = RT_TABLE_MAIN,
		.rtm_protocol = MIRROR_PROTOCOL,
		.rtm_scope = type ? RT_SCOPE_UNIVERSE : RT_SCOPE_NOWHERE,
		.rtm_type = type,
	};
	request->nlmsg_type = type ? RTM_NEWROUTE : RTM_DELROUTE;
	request->nlmsg_flags = NLM_F_REQUEST | (type ? NLM_F_CREATE | NLM_F_REPLACE : 0);
	return request->nlmsg_len;
}

bool kernel_route_is_ours(const struct nlmsghdr *message, struct prefix *destination)
{
	const struct rtmsg *route = mnl_nlmsg_get_payload(message);
	const struct nlattr *attribute;

	if (route->rtm_protocol != MIRROR_PROTOCOL)
		return false;
	*destination =
		(struct prefix){.family = route->rtm_family, .prefixlen = route->rtm_dst_len};
	mnl_attr_for_each(attribute, message, sizeof *route)
		if (mnl_attr_get_type(attribute) == RTA_DST)
			memcpy(&destination->u, mnl_attr_get_payload(attribute),
			       ip_size(route->rtm_family));
	return true;
}
