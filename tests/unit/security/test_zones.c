/* Zones, host-inbound-traffic, and when the firewall is off. */
#include "fwdd/policy/host_inbound.h"
#include "tests/unit/security/helpers.h"

// clang-format off
#define LAN "set security zones security-zone lan "
#define TO_PORT(port_and_protocol) "lan 10.0.0.5,1024 > junos-host 10.0.0.1," port_and_protocol

static bool lets_in(const struct snapshot *snapshot, const char *flow)
{
	struct flow_query query = flow_in(snapshot, flow);
	return host_inbound_allows(query.from.unit->host_inbound, &query);
}

START_TEST(a_zone_lets_in_only_what_it_lists)
{
	g_autoptr(snapshot_t) snapshot = snapshot_of(THREE_ZONES
		LAN "host-inbound-traffic system-services ping\n"
		LAN "host-inbound-traffic protocols ospf\n");

	ck_assert(lets_in(snapshot, TO_PORT("8 icmp")));
	ck_assert(lets_in(snapshot, "lan fe80::5 > junos-host fe80::1,128 icmp6"));
	ck_assert(lets_in(snapshot, "lan 10.0.0.5 > junos-host 224.0.0.5 89"));
	ck_assert(!lets_in(snapshot, "lan fe80::5 > junos-host ff02::5 89"));
	ck_assert(!lets_in(snapshot, TO_PORT("13 icmp")));
	ck_assert(!lets_in(snapshot, TO_PORT("22 tcp")));
	ck_assert(!lets_in(snapshot, "wan 203.0.113.5 > junos-host 203.0.113.1,8 icmp"));
}

START_TEST(a_units_list_replaces_its_zones)
{
	g_autoptr(snapshot_t) snapshot = snapshot_of(THREE_ZONES
		LAN "host-inbound-traffic system-services ssh\n"
		LAN "interfaces ge-0/0/0.0 host-inbound-traffic system-services ping\n");

	ck_assert(lets_in(snapshot, TO_PORT("8 icmp")));
	ck_assert(!lets_in(snapshot, TO_PORT("22 tcp")));
}

START_TEST(all_is_the_named_services_and_any_service_is_every_port)
{
	g_autoptr(snapshot_t) all = snapshot_of(THREE_ZONES
		LAN "host-inbound-traffic system-services telnet except\n"
		LAN "host-inbound-traffic system-services all\n");
	g_autoptr(snapshot_t) any = snapshot_of(THREE_ZONES
		LAN "host-inbound-traffic system-services any-service\n");

	ck_assert(lets_in(all, TO_PORT("830 tcp")));
	ck_assert(!lets_in(all, TO_PORT("23 tcp")));
	ck_assert(!lets_in(all, TO_PORT("179 tcp")));
	ck_assert(!lets_in(all, TO_PORT("2601 tcp")));
	ck_assert(lets_in(any, TO_PORT("2601 tcp")));
}

START_TEST(a_refused_flow_knows_the_statement_that_would_let_it_in)
{
	g_autoptr(snapshot_t) snapshot = snapshot_of(THREE_ZONES);
	struct flow_query bgp = flow_in(snapshot, TO_PORT("179 tcp"));
	struct flow_query other = flow_in(snapshot, TO_PORT("2601 tcp"));

	ck_assert_str_eq(host_inbound_statement(snapshot, &bgp), "protocols bgp");
	ck_assert_str_eq(host_inbound_statement(snapshot, &other), "system-services any-service");
}

START_TEST(interfaces_all_takes_the_units_that_no_zone_names)
{
	g_autoptr(snapshot_t) snapshot = snapshot_of(
		"set security zones security-zone rest interfaces all\n" THREE_ZONES
		"set interfaces ge-0/0/3 unit 0 family inet\n");

	ck_assert_str_eq(snapshot_unit_named(snapshot, "ge-0/0/3.0")->zone->name, "rest");
	ck_assert_str_eq(snapshot_unit_named(snapshot, "ge-0/0/0.0")->zone->name, "lan");
}

START_TEST(a_frame_finds_its_unit_by_port_and_vlan)
{
	g_autoptr(snapshot_t) snapshot = snapshot_of(
		"set interfaces ge-0/0/1 vlan-tagging unit 5 vlan-id 50\n"
		"set interfaces ge-0/0/1 unit 6 vlan-id 60 disable\n"
		"set interfaces ge-0/0/7 unit 0 family inet\n"
		"set interfaces fxp0 unit 0 family inet\n");

	ck_assert_str_eq(snapshot_unit_on(snapshot, 1, 50)->name, "ge-0/0/1.5");
	ck_assert_ptr_null(snapshot_unit_on(snapshot, 0, 50));
	ck_assert_ptr_null(snapshot_unit_on(snapshot, 1, 0));
	ck_assert_ptr_null(snapshot_unit_on(snapshot, 1, 60));
	ck_assert_uint_eq(snapshot_unit_named(snapshot, "ge-0/0/7.0")->port, PORT_ABSENT);
	ck_assert_ptr_null(snapshot_unit_named(snapshot, "fxp0.0"));
}

#define MODE(family) "set security forwarding-options family " family " mode packet-based\n"

START_TEST(the_firewall_is_off_only_when_the_configuration_says_so)
{
	static const struct {
		const char *config;
		bool inet_routed, inet6_routed;
	} cases[] = {
		{"set system host-name p\n", true, true},
		{THREE_ZONES, false, false},
		{THREE_ZONES MODE("inet"), true, false},
		{THREE_ZONES MODE("inet6"), false, true},
		{THREE_ZONES MODE("mpls"), true, true},
		{THREE_ZONES MODE("mpls") POLICY(OUTBOUND, "p", "any", "any", "any", "deny"), false, false},
		{THREE_ZONES MODE("mpls") "set security policies default-policy deny-all\n", false, false},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(snapshot_t) snapshot = snapshot_of(cases[i].config);

		ck_assert_msg(snapshot_packet_based(snapshot, AF_INET) == cases[i].inet_routed &&
		              snapshot_packet_based(snapshot, AF_INET6) == cases[i].inet6_routed,
		              "case %zu", i);
	}
}
// clang-format on

int main(void)
{
	return RUN_TESTS("zones", a_zone_lets_in_only_what_it_lists,
	                 a_units_list_replaces_its_zones,
	                 all_is_the_named_services_and_any_service_is_every_port,
	                 a_refused_flow_knows_the_statement_that_would_let_it_in,
	                 interfaces_all_takes_the_units_that_no_zone_names,
	                 a_frame_finds_its_unit_by_port_and_vlan,
	                 the_firewall_is_off_only_when_the_configuration_says_so);
}
