/* The two routers that most tests start from. */
#pragma once

#include "tests/rig/rig.h"

#define LAN "ge-0/0/0.0"
#define WAN "ge-0/0/1.0"
#define DMZ "ge-0/0/2.0"

#define PERMIT(from, to)                                                                           \
	POLICY("from-zone " from " to-zone " to, "all", "any", "any", "any", "permit")
#define ALLOW(zone, what)                                                                          \
	"set security zones security-zone " zone " host-inbound-traffic " what "\n"

#define NAT "set security nat "
#define SOURCE_NAT(set, from, to, action)                                                          \
	NAT "source rule-set " set " from " from "\n" NAT "source rule-set " set " to " to         \
	    "\n" NAT "source rule-set " set " rule " set " match source-address 0.0.0.0/0\n" NAT   \
	    "source rule-set " set " rule " set " then source-nat " action "\n"
#define MASQUERADE SOURCE_NAT("out", "zone lan", "zone wan", "interface")

/* THREE_ZONES, with a default route by 203.0.113.254, and all permitted from lan to wan. */
void start_firewall(void);

#define BLUE "ge-0/0/0.10"
#define RED "ge-0/0/0.20"
#define CORE "ge-0/0/3.100"

/* A provider edge. Tenants blue and red both have 10.0.0.0/24 here and 10.1.0.0/16
 * behind labels [100 201] and [100 202]. Each may open flows towards the core. The
 * core unit is 192.168.0.1/24, and lo0.0 is 192.0.2.1; both are in zone core. */
void start_provider_edge(void);

/* That edge with WAN too, by which both tenants reach the Internet, masqueraded. */
void start_shared_exit(void);

/* A router with no security: CORE as above, and ge-0/0/1.0 on 192.168.1.1/24 with MPLS. */
void start_core_router(void);

/* The sample as it comes from the core for this tenant. */
#define for_tenant(name, sample) labelled(sample, rig_table_label(name))
