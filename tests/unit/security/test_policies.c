/* Which policy decides a flow. */
#include "schema/statement.h"
#include "tests/unit/security/helpers.h"

#include "common/array.h"
#include "fwdd/compile/predefined.h"

// clang-format off
#define WEB "lan 10.0.0.5,1024 > wan 198.51.100.1,80 tcp"

START_TEST(zone_pair_comes_before_global_and_global_before_default)
{
	g_autoptr(snapshot_t) snapshot = snapshot_of(THREE_ZONES
		POLICY("global", "everywhere", "any", "any", "[ junos-http junos-ssh ]", "deny")
		POLICY(OUTBOUND, "web", "any", "any", "junos-http", "permit"));

	assert_decider(snapshot, WEB, "web");
	assert_decider(snapshot, "lan 10.0.0.5,1024 > wan 198.51.100.1,22 tcp", "everywhere");
	assert_decider(snapshot, "wan 198.51.100.1,1024 > lan 10.0.0.5,80 tcp", "everywhere");
	assert_decider(snapshot, "lan 10.0.0.5,1024 > lan 10.0.0.6,80 udp", "default");
	ck_assert_int_eq(policy_default(&snapshot->policies)->action, POLICY_DENY);
}

START_TEST(global_policy_heeds_its_zone_lists)
{
	g_autoptr(snapshot_t) snapshot = snapshot_of(THREE_ZONES
		POLICY("global", "out", "any", "any", "any", "permit")
		"set security policies global policy out match from-zone [ lan dmz ] to-zone wan\n");

	assert_decider(snapshot, WEB, "out");
	assert_decider(snapshot, "dmz 10.2.0.5 > wan 198.51.100.1 47", "out");
	assert_decider(snapshot, "lan 10.0.0.5 > dmz 10.2.0.5 47", "default");
	assert_decider(snapshot, "wan 198.51.100.2 > wan 198.51.100.1 47", "default");
}

START_TEST(junos_host_has_neither_global_nor_default_policy)
{
	g_autoptr(snapshot_t) snapshot = snapshot_of(THREE_ZONES
		POLICY("global", "final", "any", "any", "any", "deny")
		POLICY("from-zone lan to-zone junos-host", "no-ssh", "any", "any", "junos-ssh", "deny"));

	assert_decider(snapshot, "lan 10.0.0.5,1024 > junos-host 10.0.0.1,22 tcp", "no-ssh");
	assert_decider(snapshot, "lan 10.0.0.5,1024 > junos-host 10.0.0.1,179 tcp", "none");
	assert_decider(snapshot, "junos-host 10.0.0.1,1024 > lan 10.0.0.5,22 tcp", "none");
}

START_TEST(sets_hold_prefixes_ranges_wildcards_and_other_sets)
{
	g_autoptr(snapshot_t) snapshot = snapshot_of(THREE_ZONES
		ADDRESS "address few range-address 10.0.0.10 to 10.0.0.19\n"
		ADDRESS "address printers wildcard-address 10.0.0.7/255.0.0.255\n"
		ADDRESS "address six 2001:db8::/32\n"
		ADDRESS "address-set inner address few\n"
		ADDRESS "address-set inner address six\n"
		ADDRESS "address-set outer address printers\n"
		ADDRESS "address-set outer address-set inner\n"
		POLICY(OUTBOUND, "some", "outer", "any", "any", "permit"));

	assert_decider(snapshot, "lan 10.0.0.9 > wan 198.51.100.1 47", "default");
	assert_decider(snapshot, "lan 10.0.0.10 > wan 198.51.100.1 47", "some");
	assert_decider(snapshot, "lan 10.0.0.19 > wan 198.51.100.1 47", "some");
	assert_decider(snapshot, "lan 10.0.0.20 > wan 198.51.100.1 47", "default");
	assert_decider(snapshot, "lan 10.9.9.7 > wan 198.51.100.1 47", "some");
	assert_decider(snapshot, "lan 2001:db8::1 > wan 2001:db9::1 47", "some");
	assert_decider(snapshot, "lan ::ffff:10.0.0.10 > wan 2001:db9::1 47", "default");
	assert_decider(snapshot, "lan ::10.9.9.7 > wan 2001:db9::1 47", "default");
}

START_TEST(a_zones_own_book_hides_the_global_one_for_that_zone_alone)
{
	g_autoptr(snapshot_t) snapshot = snapshot_of(THREE_ZONES
		ADDRESS "address server 192.0.2.1/32\n"
		"set security zones security-zone dmz address-book address server 192.0.2.2/32\n"
		"set security address-book outside address server 192.0.2.3/32\n"
		"set security address-book outside attach zone wan\n"
		POLICY(OUTBOUND, "attached", "server", "server", "any", "permit")
		POLICY("from-zone lan to-zone dmz", "own", "any", "server", "any", "permit"));

	assert_decider(snapshot, "lan 192.0.2.1 > wan 192.0.2.3 47", "attached");
	assert_decider(snapshot, "lan 192.0.2.1 > wan 192.0.2.1 47", "default");
	assert_decider(snapshot, "lan 10.0.0.5 > dmz 192.0.2.2 47", "own");
	assert_decider(snapshot, "lan 10.0.0.5 > dmz 192.0.2.1 47", "default");
}

START_TEST(excluded_addresses_are_the_only_ones_not_matched)
{
	g_autoptr(snapshot_t) snapshot = snapshot_of(THREE_ZONES
		ADDRESS "address guests 10.0.0.128/25\n"
		POLICY(OUTBOUND, "staff", "guests", "any-ipv4", "any", "permit")
		"set security policies " OUTBOUND " policy staff match source-address-excluded\n");

	assert_decider(snapshot, WEB, "staff");
	assert_decider(snapshot, "lan 10.0.0.200 > wan 198.51.100.1 47", "default");
	assert_decider(snapshot, "lan 2001:db8::1 > wan 2001:db8::2 47", "default");
}

START_TEST(ping_is_all_icmp_and_icmp_ping_only_echo_requests)
{
	g_autoptr(snapshot_t) snapshot = snapshot_of(THREE_ZONES
		"set applications application stamp protocol icmp icmp-type timestamp\n"
		POLICY(OUTBOUND, "echo", "any", "any", "junos-icmp-ping", "permit")
		POLICY(OUTBOUND, "stamp", "any", "any", "stamp", "permit")
		POLICY(OUTBOUND, "icmp", "any", "any", "junos-ping", "permit"));

	assert_decider(snapshot, "lan 10.0.0.5 > wan 198.51.100.1,8 icmp", "echo");
	assert_decider(snapshot, "lan 10.0.0.5 > wan 198.51.100.1,13 icmp", "stamp");
	assert_decider(snapshot, "lan 10.0.0.5 > wan 198.51.100.1,17 icmp", "icmp");
}

static struct policy_verdict verdict(const struct snapshot *snapshot, const char *flow)
{
	struct flow_query query = flow_in(snapshot, flow);
	return policy_lookup(snapshot, &query);
}

START_TEST(the_term_that_matches_gives_the_timeout)
{
	g_autoptr(snapshot_t) snapshot = snapshot_of(THREE_ZONES
		"set applications application db term a protocol tcp destination-port 5432 inactivity-timeout never\n"
		"set applications application db term b protocol udp source-port 7-9 inactivity-timeout 5\n"
		"set applications application junos-ssh inactivity-timeout 7200\n"
		"set applications application-set work application db\n"
		"set applications application-set work application junos-ssh\n"
		POLICY(OUTBOUND, "work", "any", "any", "work", "permit"));

	ck_assert(verdict(snapshot, "lan 10.0.0.5,1 > wan 1.1.1.1,5432 tcp").timeout == TIMEOUT_NEVER);
	ck_assert_uint_eq(verdict(snapshot, "lan 10.0.0.5,9 > wan 1.1.1.1,1 udp").timeout, 5);
	ck_assert_uint_eq(verdict(snapshot, "lan 10.0.0.5,1 > wan 1.1.1.1,22 tcp").timeout, 7200);
	assert_decider(snapshot, "lan 10.0.0.5,10 > wan 1.1.1.1,1 udp", "default");
	assert_decider(snapshot, "lan 10.0.0.5,1 > wan 1.1.1.1,23 tcp", "default");
}

START_TEST(any_application_has_helpers_unless_they_are_disabled)
{
	g_autoptr(snapshot_t) snapshot = snapshot_of(THREE_ZONES
		"set security alg tftp disable\n"
		POLICY(OUTBOUND, "all", "any", "any", "any", "permit"));

	ck_assert_int_eq(verdict(snapshot, "lan 10.0.0.5,1 > wan 1.1.1.1,21 tcp").alg, ALG_FTP);
	ck_assert_int_eq(verdict(snapshot, "lan 10.0.0.5,1 > wan 1.1.1.1,69 udp").alg, ALG_NONE);
}

START_TEST(vrf_groups_match_labelled_traffic_only)
{
	g_autoptr(snapshot_t) snapshot = snapshot_of(THREE_ZONES
		"set interfaces ge-0/0/1 unit 0 family mpls\n"
		"set routing-instances blue instance-type vrf\n"
		"set routing-instances blue interface ge-0/0/2.0\n"
		"set security zones security-zone blue-far vrf blue\n"
		"set security l3vpn vrf-group tenants vrf blue\n"
		POLICY("global", "tenants", "any", "any", "any", "permit")
		"set security policies global policy tenants match source-l3vpn-vrf-group tenants\n");

	assert_decider(snapshot, "blue-far 10.9.0.5 > dmz 10.2.0.5 47", "tenants");
	assert_decider(snapshot, "dmz 10.2.0.5 > blue-far 10.9.0.5 47", "default");
}
// clang-format on

START_TEST(every_predefined_application_has_a_definition)
{
	const struct argument *names = schema_words("applications application-set application");

	ck_assert_uint_gt(names->words->len, 100);
	array_foreach(const struct fixed_word, word, names->words) {
		g_autoptr(GArray) terms = terms_new();

		if (g_str_equal(word->name, "any"))
			continue;
		parse_definition(word->help, terms);
		ck_assert_uint_gt(terms->len, 0);
		for (unsigned i = 0; i < terms->len; i++)
			ck_assert_msg(g_array_index(terms, struct application_term, i).protocol,
			              "%s matches every protocol", word->name);
	}
}

int main(void)
{
	return RUN_TESTS("policies", zone_pair_comes_before_global_and_global_before_default,
	                 global_policy_heeds_its_zone_lists,
	                 junos_host_has_neither_global_nor_default_policy,
	                 sets_hold_prefixes_ranges_wildcards_and_other_sets,
	                 a_zones_own_book_hides_the_global_one_for_that_zone_alone,
	                 excluded_addresses_are_the_only_ones_not_matched,
	                 ping_is_all_icmp_and_icmp_ping_only_echo_requests,
	                 the_term_that_matches_gives_the_timeout,
	                 any_application_has_helpers_unless_they_are_disabled,
	                 vrf_groups_match_labelled_traffic_only,
	                 every_predefined_application_has_a_definition);
}
