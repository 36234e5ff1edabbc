/* Each kind of policy match, on real packets. tests/unit/security has the corners. */
#include "tests/rig/networks.h"

#define SERVER "198.51.100.1"
#define APPLICATION "set applications "

static void start_with(const char *lines)
{
	start_firewall();
	rig_commit(kept_printf("delete security policies\n%s", lines));
}

static bool passes(const char *from, const struct sample *sample)
{
	uint64_t denials = rig_counters().drops[DROP_POLICY_DENY];
	unsigned passed = rig_send(from, sample);

	ck_assert_uint_eq(passed + rig_counters().drops[DROP_POLICY_DENY] - denials, 1);
	return passed;
}

static bool host_passes(const char *address)
{
	static unsigned port;

	return passes(LAN, udp(kept_printf("%s:%u", address, ++port), SERVER ":53"));
}

START_TEST(sets_hold_ranges_and_other_sets_and_may_be_excluded)
{
	start_with(ADDRESS "address one 10.0.0.2/32\n" ADDRESS
	                   "address few range-address 10.0.0.10 to 10.0.0.12\n" ADDRESS
	                   "address-set inner address few\n" ADDRESS
	                   "address-set outer address one\n" ADDRESS
	                   "address-set outer address-set inner\n" POLICY(OUTBOUND, "some", "outer",
	                                                                  "any", "any", "permit"));
	ck_assert(host_passes("10.0.0.2") && host_passes("10.0.0.10") && host_passes("10.0.0.12"));
	ck_assert(!host_passes("10.0.0.9") && !host_passes("10.0.0.13"));
	rig_commit("set security policies " OUTBOUND
	           " policy some match source-address-excluded\n");
	ck_assert(host_passes("10.0.0.13") && !host_passes("10.0.0.12"));
}

START_TEST(a_wildcard_has_holes)
{
	start_with(ADDRESS "address sevens wildcard-address 10.0.0.7/255.255.0.255\n" POLICY(
		OUTBOUND, "some", "sevens", "any", "any", "permit"));
	ck_assert(host_passes("10.0.0.7") && host_passes("10.0.200.7"));
	ck_assert(!host_passes("10.0.0.8") && !host_passes("10.1.0.7"));
}

START_TEST(an_application_set_holds_terms_and_predefined_applications)
{
	start_with(APPLICATION
	           "application voice term a protocol udp destination-port 5060-5061\n" APPLICATION
	           "application voice term b protocol tcp source-port 7\n" APPLICATION
	           "application-set work application voice\n" APPLICATION
	           "application-set work application junos-https\n" POLICY(
			   OUTBOUND, "some", "any", "any", "work", "permit"));
	ck_assert(passes(LAN, udp("10.0.0.2:1", SERVER ":5061")));
	ck_assert(passes(LAN, syn("10.0.0.2:7", SERVER ":9")));
	ck_assert(passes(LAN, syn("10.0.0.2:1", SERVER ":443")));
	ck_assert(!passes(LAN, syn("10.0.0.2:1", SERVER ":5061")));
	ck_assert(!passes(LAN, udp("10.0.0.2:1", SERVER ":443")));
}

START_TEST(the_zone_pair_comes_first_then_global_policies_then_the_default)
{
	start_with(POLICY(OUTBOUND, "web", "any", "any", "junos-http", "permit") POLICY(
		"global", "no-tcp", "any", "any", "junos-tcp-any",
		"deny") "set security policies global policy no-tcp match from-zone [ lan wan ]\n"
	                "set security policies default-policy permit-all\n");
	ck_assert(passes(LAN, syn("10.0.0.2:1", SERVER ":80")));
	ck_assert(!passes(LAN, syn("10.0.0.2:1", SERVER ":81")));
	ck_assert(passes(DMZ, syn("10.2.0.2:1", SERVER ":81")));
	ck_assert(host_passes("10.0.0.2"));
}

START_TEST(a_vrf_group_tells_tenants_apart)
{
	struct sample *query = udp("10.1.0.2:1", "10.0.0.2:53");

	start_provider_edge();
	rig_commit("set security l3vpn vrf-group chosen vrf red\n" POLICY(
		"global", "in", "any", "any", "any",
		"permit") "set security policies global policy in match source-l3vpn-vrf-group "
	                  "chosen\n");
	ck_assert(passes(CORE, for_tenant("red", query)));
	ck_assert(!passes(CORE, for_tenant("blue", query)));
}

int main(void)
{
	return RIG_TESTS(sets_hold_ranges_and_other_sets_and_may_be_excluded,
	                 an_application_set_holds_terms_and_predefined_applications,
	                 the_zone_pair_comes_first_then_global_policies_then_the_default,
	                 a_vrf_group_tells_tenants_apart) |
	       RIG_TESTS_IN(AF_INET, a_wildcard_has_holes);
}
