/* Every reason for which the forwarder discards a packet.
 *
 * Counters, show commands and `explain` all derive from this one table. The
 * names are public: add to them, but never change one. */
#pragma once

// clang-format off
#define DROP_REASONS(X) \
	X(NOT_CONFIGURED,     "not-configured",     "No configuration is in force yet") \
	X(BAD_FRAME,          "bad-frame",          "Truncated frame, or a group source address") \
	X(NO_UNIT,            "no-unit",            "No enabled unit has this port and VLAN") \
	X(OTHER_MAC,          "other-mac",          "Frame addressed to another station") \
	X(WRONG_VLAN,         "wrong-vlan",         "The switch port does not carry the frame's VLAN") \
	X(PORT_BLOCKED,       "port-blocked",       "RSTP or LACP keeps the port out of use") \
	X(MAC_LIMIT,          "mac-limit",          "From a station that a MAC limit keeps out") \
	X(NO_OTHER_PORT,      "no-other-port",      "No other switch port leads to the destination") \
	X(VRRP_MISMATCH,      "vrrp-mismatch",      "The VRRP group has another version or password") \
	X(FAMILY_OFF,         "family-off",         "The unit lacks this protocol family") \
	X(BAD_LABELS,         "bad-labels",         "Truncated or over-deep label stack") \
	X(UNKNOWN_LABEL,      "unknown-label",      "No route for the label") \
	X(BAD_IP_HEADER,      "bad-ip-header",      "Malformed IP header, option or length") \
	X(BAD_CHECKSUM,       "bad-checksum",       "Wrong IPv4 header or ICMP error checksum") \
	X(BAD_TRANSPORT,      "bad-transport",      "Malformed TCP, UDP or ICMP header") \
	X(MARTIAN,            "martian",            "An address that cannot be routed") \
	X(SOURCE_ROUTE,       "source-route",       "The sender chose the route") \
	X(BAD_FRAGMENT,       "bad-fragment",       "Overlapping, tiny or oversized fragment") \
	X(FRAGMENT_TIMEOUT,   "fragment-timeout",   "The rest of the datagram never came") \
	X(FRAGMENTS_FULL,     "fragments-full",     "Too many fragments are waiting") \
	X(FILTER,             "filter",             "Refused by a firewall filter") \
	X(POLICER,            "policer",            "Over the limit of a policer") \
	X(SCREEN,             "screen",             "Refused by a screen") \
	X(NO_ZONE,            "no-zone",            "The ingress or egress unit is in no zone") \
	X(NO_ROUTE,           "no-route",           "No route to the destination") \
	X(DISCARD_ROUTE,      "discard-route",      "The route discards or rejects") \
	X(POLICY_DENY,        "policy-deny",        "Denied by a security policy") \
	X(POLICY_REJECT,      "policy-reject",      "Rejected by a security policy") \
	X(HOST_INBOUND,       "host-inbound",       "Not allowed by host-inbound-traffic") \
	X(HOST_RATE,          "host-rate",          "Too much of one kind of traffic to the router") \
	X(HOST_FULL,          "host-full",          "Linux did not take the packet") \
	X(WRONG_ZONE,         "wrong-zone",         "The session belongs to another zone") \
	X(TCP_NOT_SYN,        "tcp-not-syn",        "The first TCP packet is not a SYN") \
	X(TCP_STATE,          "tcp-state",          "TCP flags do not fit the connection's state") \
	X(TCP_WINDOW,         "tcp-window",         "TCP sequence number outside the window") \
	X(ICMP_NO_SESSION,    "icmp-no-session",    "ICMP reply or error that no session expects") \
	X(SESSIONS_FULL,      "sessions-full",      "The session table is full") \
	X(SESSION_CLASH,      "session-clash",      "Another session expects the same replies") \
	X(NAT_EXHAUSTED,      "nat-exhausted",      "No address or port is free for source NAT") \
	X(ALG,                "alg",                "Refused by the FTP or TFTP gateway") \
	X(TTL_EXPIRED,        "ttl-expired",        "The TTL or hop limit ran out") \
	X(TOO_BIG,            "too-big",            "Over the MTU, and not to be fragmented") \
	X(NO_NEIGHBOUR,       "no-neighbour",       "The next hop did not resolve") \
	X(HANDOFF_FULL,       "handoff-full",       "Another worker is too far behind") \
	X(NO_BUFFER,          "no-buffer",          "No packet buffer is free")

enum drop_reason {
	DROP_NONE,
#define X(id, name, meaning) DROP_##id,
	DROP_REASONS(X)
#undef X
	DROP_REASON_COUNT,
};
// clang-format on

const char *drop_name(enum drop_reason reason);
const char *drop_meaning(enum drop_reason reason);
