/* What a snapshot says about layer 2: VLANs, bundles, RSTP, LLDP and VRRP. */
#pragma once

#include "common/ip.h"
#include "fwdd/snapshot/list.h"
#include "fwdd/snapshot/slots.h"

#include <limits.h>
#include <string.h>

#define VLAN_COUNT 4096
#define MAX_MAC_ADDRESSES 16384
#define MAX_VRRP_GROUPS 64
#define MAX_VRRP_ADDRESSES 8 /* beside an IPv6 group's link-local one */
#define VRRP_OWNER_PRIORITY 255
#define VRRP_PASSWORD_SIZE 8

struct vlan {
	const char *name;
	uint16_t id;
};

struct mac_limit {
	uint32_t most;
	bool drop; /* frames from the stations that are not learned */
};

struct switching_options {
	bool enabled, trunk;
	uint16_t untagged_vlan; /* 0 if untagged frames are dropped */
	uint8_t vlans[VLAN_COUNT / CHAR_BIT];
	struct mac_limit limit;
};

struct rstp_port_options {
	bool enabled, edge, shared, never_root;
	bool guarded; /* a bridge's message shuts it */
	uint8_t priority;
	uint32_t cost; /* 0 goes by the speed */
};

enum lacp_mode : uint8_t {
	LACP_OFF,
	LACP_PASSIVE,
	LACP_ACTIVE,
};

#define LACP_USUAL_PRIORITY 127

struct bundle_options {
	bool enabled;
	enum lacp_mode lacp;
	bool fast;
	uint8_t minimum_links;
	uint16_t key, system_priority;
};

/* A device's port or a bundle. */
struct ethernet_port {
	const char *name;
	const char *description; /* or NULL */
	uint16_t slot;           /* PORT_ABSENT for a missing device */
	uint16_t mtu;            /* without the Ethernet header */
	bool disabled;
	bool lldp;
	const struct ethernet_port *member_of; /* or NULL */
	struct switching_options switching;
	struct rstp_port_options rstp;
	struct bundle_options bundle;
	port_set members; /* added by snapshot_build */
};

/* In seconds. */
struct rstp_times {
	uint8_t max_age, hello_time, forward_delay;
};

struct lldp_options {
	bool on_unconfigured_ports;
	uint16_t interval, time_to_live;
	const char *system_name;
};

struct vrrp_track {
	const struct unit *unit;
	uint8_t cost;
};

struct vrrp_group {
	const struct unit *unit;
	uint8_t id, priority, version;
	bool preempt;
	bool bare_checksum; /* it leaves out the pseudo-header */
	uint16_t hold_seconds;
	uint32_t interval_ms;
	uint8_t password[VRRP_PASSWORD_SIZE]; /* zeros for none */
	struct ip_prefix own;                 /* the address that the group stands under */
	LIST(struct ip_prefix) addresses;     /* in IPv6, the link-local one first */
	LIST(struct vrrp_track) tracks;
};

struct ethernet_options {
	LIST(struct ethernet_port) ports;
	LIST(struct vlan) vlans;
	LIST(struct vrrp_group) vrrp_groups;
	struct mac_limit mac_limit;
	uint32_t ageing_seconds;
	uint16_t bridge_priority;
	struct rstp_times rstp_times;
	struct lldp_options lldp;

	/* What snapshot_build adds to the plan. */
	const struct ethernet_port *by_slot[PORT_SLOTS];
	port_set switched, in_rstp, bundles, bundled, in_lldp, in_vrrp;
	port_set *vlan_ports; /* by VLAN id */
};

static inline bool carries_vlan(const struct switching_options *options, unsigned id)
{
	return options->vlans[id / CHAR_BIT] & 1U << id % CHAR_BIT;
}

/* The unit's group that has this host's address, or NULL. */
static inline const struct vrrp_group *vrrp_group_sharing(const struct ethernet_options *options,
                                                          const struct unit *unit,
                                                          const struct ip_prefix *host)
{
	list_foreach(group, options->vrrp_groups)
		list_foreach(address, group->addresses)
			if (group->unit == unit && memcmp(address, host, sizeof(*host)) == 0)
				return group;
	return NULL;
}

static inline void vrrp_group_mac(int family, uint8_t id, uint8_t mac[6])
{
	memcpy(mac, (uint8_t[]){0x00, 0x00, 0x5e, 0x00, family == AF_INET ? 1 : 2, id}, 6);
}

/* The ports whose frames are more than routed. */
static inline port_set ethernet_ports_in_use(const struct ethernet_options *options)
{
	return options->switched | options->bundles | options->bundled | options->in_lldp |
	       options->in_vrrp;
}
