#include "tests/rig/networks.h"

#define CORE_UNIT                                                                                  \
	"set interfaces ge-0/0/3 vlan-tagging\n"                                                   \
	"set interfaces ge-0/0/3 unit 100 vlan-id 100\n"                                           \
	"set interfaces ge-0/0/3 unit 100 family inet address 192.168.0.1/24\n"                    \
	"set interfaces ge-0/0/3 unit 100 family mpls\n"

#define TENANT(name, vlan)                                                                         \
	"set interfaces ge-0/0/0 unit " vlan " vlan-id " vlan "\n"                                 \
	"set interfaces ge-0/0/0 unit " vlan " family inet address 10.0.0.1/24\n"                  \
	"set routing-instances " name " instance-type vrf\n"                                       \
	"set routing-instances " name " interface ge-0/0/0." vlan "\n"                             \
	"set routing-instances " name " route-distinguisher 64512:" vlan "\n"                      \
	"set routing-instances " name " vrf-target target:64512:" vlan "\n"                        \
	"set routing-instances " name " vrf-table-label\n"                                         \
	"set security zones security-zone " name "-site interfaces ge-0/0/0." vlan "\n"            \
	"set security zones security-zone " name "-vpn vrf " name                                  \
	"\n" PERMIT(name "-site", name "-vpn")

void start_firewall(void)
{
	rig_commit(THREE_ZONES PERMIT("lan", "wan"));
	rig_route("master", "0.0.0.0/0", WAN, "203.0.113.254");
}

void start_provider_edge(void)
{
	rig_commit(CORE_UNIT
	           "set interfaces ge-0/0/0 vlan-tagging\n"
	           "set interfaces lo0 unit 0 family inet address 192.0.2.1/32\n"
	           "set security zones security-zone core interfaces ge-0/0/3.100\n"
	           "set security zones security-zone core interfaces lo0.0\n" TENANT("blue", "10")
	                   TENANT("red", "20"));
	rig_labelled_route("blue", "10.1.0.0/16", CORE, "192.168.0.2", LABELS(100, 201));
	rig_labelled_route("red", "10.1.0.0/16", CORE, "192.168.0.2", LABELS(100, 202));
}

void start_core_router(void)
{
	rig_commit(CORE_UNIT "set interfaces ge-0/0/1 unit 0 family inet address 192.168.1.1/24\n"
	                     "set interfaces ge-0/0/1 unit 0 family mpls\n");
}

void start_shared_exit(void)
{
	start_provider_edge();
	rig_commit("set interfaces ge-0/0/1 unit 0 family inet address 203.0.113.1/24\n"
	           "set security zones security-zone wan interfaces " WAN
	           "\n" PERMIT("blue-site", "wan") PERMIT("red-site", "wan")
	                   PERMIT("red-vpn", "wan")
	                           SOURCE_NAT("out", "routing-instance [ blue red ]", "zone wan",
	                                      "interface"));
	for (const char *const *name = (const char *[]){"blue", "red", NULL}; *name; name++)
		rig_commit(
			rig.family == AF_INET
				? kept_printf(
					  "set routing-instances %s routing-options static route "
					  "0.0.0.0/0 next-table inet.0\n",
					  *name)
				: kept_printf(
					  "set routing-instances %s routing-options rib %s.inet6.0 "
					  "static route ::/0 next-table inet6.0\n",
					  *name, *name));
	rig_route("master", "0.0.0.0/0", WAN, "203.0.113.254");
}
