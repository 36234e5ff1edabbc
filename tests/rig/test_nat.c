/* Source, destination and static NAT. */
#include "tests/rig/networks.h"
#include "tests/rig/sample_layout.h"

#define QUERY udp("10.0.0.2:1024", "198.51.100.1:53")
#define POOL NAT "source pool few "
#define BY_POOL SOURCE_NAT("out", "zone lan", "zone wan", "pool few")
#define WEB_SERVER                                                                                 \
	NAT "destination pool web address 10.2.0.2/32\n" NAT                                       \
	    "destination pool web address port 8080\n" NAT                                         \
	    "destination rule-set in from zone [ wan dmz ]\n" NAT                                  \
	    "destination rule-set in rule web match destination-address 203.0.113.1/32\n" NAT      \
	    "destination rule-set in rule web match destination-port 80\n" NAT                     \
	    "destination rule-set in rule web then destination-nat pool web\n"
#define STATIC NAT "static rule-set fixed "

#define assert_from(sample, address) ck_assert(g_str_has_prefix(source_of(sample), address ":"))

static struct sample *query_from(unsigned host, unsigned port)
{
	return udp(kept_printf("10.0.0.%u:%u", host, port), "198.51.100.1:53");
}

/* Returns the request as it left, once its reply has come back as if nothing had changed. */
static struct sample *round_trip(const char *from, const struct sample *request, const char *to)
{
	struct sample *out = expect_passed(from, request, to);

	assert_is(expect_passed(to, reply_to(out), from), describe(reply_to(request)));
	return out;
}

START_TEST(masquerade_translates_each_protocol_and_its_errors)
{
	const struct sample *requests[] = {QUERY, syn("10.0.0.2:1024", "198.51.100.1:80"),
	                                   ping("10.0.0.2:7", "198.51.100.1"),
	                                   gre("10.0.0.2", "198.51.100.1")};

	start_firewall();
	rig_commit(MASQUERADE);
	for (unsigned i = 0; i < G_N_ELEMENTS(requests); i++) {
		struct sample *out = round_trip(LAN, requests[i], WAN);
		ck_assert(g_str_has_prefix(source_of(out), "203.0.113.1"));
		assert_is(round_trip(LAN, requests[i], WAN), describe(out));
		assert_is(expect_passed(WAN, time_exceeded("203.0.113.254", out), LAN),
		          describe(time_exceeded("203.0.113.254", requests[i])));
		assert_is(expect_passed(LAN, time_exceeded("10.0.0.9", reply_to(requests[i])), WAN),
		          describe(time_exceeded("203.0.113.1", reply_to(out))));
	}
	expect_dropped(LAN, gre("10.0.0.3", "198.51.100.1"), DROP_NAT_EXHAUSTED);
}

START_TEST(an_error_may_quote_only_eight_bytes)
{
	start_firewall();
	rig_commit(MASQUERADE);
	struct sample *out = expect_passed(LAN, syn("10.0.0.2:1024", "198.51.100.1:80"), WAN);
	out->size = header_size_of(out) + 8;
	assert_is(expect_passed(WAN, time_exceeded("203.0.113.254", out), LAN),
	          "time-exceeded 203.0.113.254 > 10.0.0.2 (tcp 10.0.0.2:1024 > 198.51.100.1:80)");
	out->size--;
	expect_dropped(WAN, time_exceeded("203.0.113.254", out), DROP_BAD_TRANSPORT);
}

START_TEST(the_routers_own_error_quotes_the_packet_as_it_was_sent)
{
	start_firewall();
	rig_commit(MASQUERADE);
	assert_is(expect_answered(LAN, udp("10.0.0.2:1", "198.51.100.1:2", .ttl = 1),
	                          DROP_TTL_EXPIRED, LAN),
	          "time-exceeded 10.0.0.1 > 10.0.0.2 (udp 10.0.0.2:1 > 198.51.100.1:2)");
}

START_TEST(the_router_gets_its_own_replies_on_a_port_that_a_host_was_given)
{
	start_firewall();
	rig_commit(MASQUERADE);

	struct sample *requests[] = {QUERY, syn("10.0.0.2:1024", "198.51.100.1:80"),
	                             ping("10.0.0.2:7", "198.51.100.1")};
	for (unsigned i = 0; i < G_N_ELEMENTS(requests); i++) {
		struct sample *same = expect_passed(LAN, requests[i], WAN);
		struct sample *own = expect_passed(i % 2 ? "tap " WAN : "fw0 master", same, WAN);

		rig_commit(kept_printf("set security zones security-zone spare%u\n", i));
		assert_is(expect_passed(WAN, reply_to(own), "tap " WAN), describe(reply_to(same)));
		expect_passed(WAN, reply_to(same), LAN);
	}
}

START_TEST(udp_with_no_checksum_keeps_none)
{
	struct sample *query = QUERY;

	start_firewall();
	rig_commit(MASQUERADE);
	put16(payload_of(query) + 6, 0);
	ck_assert_uint_eq(get16(payload_of(expect_passed(LAN, query, WAN)) + 6), 0);
}

START_TEST(off_and_the_more_specific_rule_set_win)
{
	start_firewall();
	rig_commit(MASQUERADE SOURCE_NAT("bare", "interface " LAN, "zone wan", "off"));
	assert_is(round_trip(LAN, QUERY, WAN), describe(QUERY));
}

START_TEST(a_pool_gives_each_port_once_and_gets_it_back)
{
	g_autoptr(GHashTable) given = g_hash_table_new(g_str_hash, g_str_equal);

	start_firewall();
	rig_commit(POOL "address 203.0.113.16/31\n" POOL "port range 2000 to 2099\n" BY_POOL);
	for (unsigned round = 0; round < 2; round++) {
		g_hash_table_remove_all(given);
		for (unsigned i = 0; i < 200; i++) {
			struct sample *request = udp(kept_printf("10.0.0.%u:%u", 2 + i % 7, i),
			                             kept_printf("198.51.100.%u:53", 1 + i % 3));
			struct sample *out = round_trip(LAN, request, WAN);
			ck_assert_uint_lt(get16(payload_of(out)) - 2000U, 100);
			ck_assert(g_hash_table_add(given, (char *)source_of(out)));
		}
		expect_dropped(LAN, QUERY, DROP_NAT_EXHAUSTED);
		rig_wait(61);
	}
	ck_assert_uint_eq(tally_sum(rig.snapshot->nat.rules.items->tally, NAT_FAILURES), 2);
}

START_TEST(a_persistent_host_keeps_one_address)
{
	start_firewall();
	rig_commit(POOL "address 203.0.113.16/28\n" POOL "port range 2000 to 2009\n" NAT
	                "source address-persistent\n" BY_POOL);
	const uint8_t *first = address_in(round_trip(LAN, QUERY, WAN), 0);
	for (unsigned port = 1; port < 10; port++)
		ck_assert_mem_eq(address_in(round_trip(LAN, query_from(2, port), WAN), 0), first,
		                 ip_size(rig.family));
	expect_dropped(LAN, query_from(2, 10), DROP_NAT_EXHAUSTED);
}

START_TEST(without_port_translation_each_host_has_an_address)
{
	start_firewall();
	rig_commit(POOL "address 203.0.113.16/31\n" POOL "port no-translation\n" BY_POOL);
	const char *first = source_of(round_trip(LAN, query_from(2, 1), WAN));
	ck_assert_str_ne(source_of(round_trip(LAN, query_from(3, 1), WAN)), first);
	ck_assert_str_eq(source_of(round_trip(LAN, query_from(2, 11), WAN)),
	                 kept_printf("%s1", first));
	expect_dropped(LAN, query_from(4, 2), DROP_NAT_EXHAUSTED);
	rig_wait(61);
	round_trip(LAN, query_from(4, 2), WAN);
}

START_TEST(a_policy_sees_the_translated_destination)
{
	start_firewall();
	rig_commit(WEB_SERVER ADDRESS "address web 10.2.0.2/32\n" POLICY(
		"from-zone wan to-zone dmz", "web", "any", "web", "any", "permit"));
	for (unsigned port = 1; port <= 20; port++) {
		const char *client = kept_printf("198.51.100.1:%u", port);
		assert_is(round_trip(WAN, syn(client, "203.0.113.1:80"), DMZ),
		          kept_printf("tcp %s > 10.2.0.2:8080", client));
	}
	expect_dropped(WAN, syn("198.51.100.1:1", "203.0.113.1:81"), DROP_HOST_INBOUND);
}

START_TEST(hairpin_translates_both_ends)
{
	start_firewall();
	rig_commit(WEB_SERVER PERMIT("dmz", "dmz")
	                   SOURCE_NAT("pin", "zone dmz", "zone dmz", "interface"));
	struct sample *out = round_trip(DMZ, syn("10.2.0.3:1024", "203.0.113.1:80"), DMZ);
	assert_from(out, "10.2.0.1");
	ck_assert_str_eq(destination_of(out), "10.2.0.2:8080");
}

START_TEST(a_port_can_be_forwarded_to_the_router_itself)
{
	struct sample *request = syn("198.51.100.1:40000", "203.0.113.1:80");

	start_firewall();
	rig_commit(WEB_SERVER ALLOW("wan", "system-services ssh") NAT
	           "destination pool web address 203.0.113.1/32\n" NAT
	           "destination pool web address port 22\n");
	struct sample *in = expect_passed(WAN, request, "tap " WAN);
	assert_is(in, "tcp 198.51.100.1:40000 > 203.0.113.1:22");
	assert_is(expect_passed("fw0 master", reply_to(in), WAN), describe(reply_to(request)));
}

START_TEST(static_nat_works_both_ways_and_before_source_nat)
{
	start_firewall();
	rig_commit(MASQUERADE PERMIT("wan", "lan") STATIC
	           "from zone wan\n" STATIC
	           "rule hosts match destination-address 203.0.113.64/28\n" STATIC
	           "rule hosts then static-nat prefix 10.0.0.16/28\n");
	assert_is(round_trip(WAN, udp("198.51.100.1:5", "203.0.113.66:6"), LAN),
	          "udp 198.51.100.1:5 > 10.0.0.18:6");
	assert_is(round_trip(LAN, query_from(19, 7), WAN), "udp 203.0.113.67:7 > 198.51.100.1:53");
	assert_from(round_trip(LAN, QUERY, WAN), "203.0.113.1");
}

START_TEST(a_translation_ends_with_its_address)
{
	start_firewall();
	rig_commit(MASQUERADE);
	struct sample *out = round_trip(LAN, QUERY, WAN);
	rig_commit(PERMIT("lan", "dmz"));
	assert_is(round_trip(LAN, QUERY, WAN), describe(out));

	rig_commit("delete interfaces ge-0/0/1 unit 0 family inet address 203.0.113.1/24\n"
	           "set interfaces ge-0/0/1 unit 0 family inet address 203.0.113.2/24\n");
	assert_from(round_trip(LAN, QUERY, WAN), "203.0.113.2");
	rig_commit(POOL "address 203.0.113.16/32\n" BY_POOL);
	assert_from(round_trip(LAN, QUERY, WAN), "203.0.113.16");
	rig_commit("delete security nat source pool few\n" POOL "address 203.0.113.17/32\n");
	assert_from(round_trip(LAN, QUERY, WAN), "203.0.113.17");
	rig_commit("delete security nat\n");
	assert_from(round_trip(LAN, QUERY, WAN), "10.0.0.2");
	ck_assert_uint_eq(rig_counters().sessions_closed[CLOSE_NAT], 4);
}

START_TEST(masquerade_follows_a_route_to_another_uplink)
{
	start_firewall();
	rig_commit(MASQUERADE "delete security zones security-zone dmz\n"
	                      "set security zones security-zone wan interfaces " DMZ "\n");
	assert_from(round_trip(LAN, QUERY, WAN), "203.0.113.1");
	rig_route("master", "0.0.0.0/0", DMZ, "10.2.0.254");
	assert_from(round_trip(LAN, QUERY, DMZ), "10.2.0.1");
}

START_TEST(tenants_with_equal_addresses_share_one_exit)
{
	start_shared_exit();
	struct sample *blue = expect_passed(BLUE, QUERY, WAN),
		      *red = expect_passed(RED, QUERY, WAN);
	ck_assert_str_ne(source_of(blue), source_of(red));
	assert_is(expect_passed(WAN, reply_to(blue), BLUE), describe(reply_to(QUERY)));
	assert_is(expect_passed(WAN, reply_to(red), RED), describe(reply_to(QUERY)));
	expect_passed(WAN, time_exceeded("203.0.113.254", red), RED);
	assert_sessions(2);
}

START_TEST(a_remote_site_uses_the_exit_by_label)
{
	start_shared_exit();
	struct sample *out =
		expect_passed(CORE, for_tenant("red", udp("10.1.0.2:1", "198.51.100.1:53")), WAN);
	assert_from(out, "203.0.113.1");
	assert_is(expect_passed(WAN, reply_to(out), CORE),
	          "[100 202] udp 198.51.100.1:53 > 10.1.0.2:1");
}

START_TEST(a_routing_group_names_only_labelled_flows)
{
	start_shared_exit();
	rig_commit("set security l3vpn vrf-group remote vrf red\n" POOL
	           "address 203.0.113.16/32\n" SOURCE_NAT("far", "routing-group remote", "zone wan",
	                                                  "pool few"));
	assert_from(
		expect_passed(CORE, for_tenant("red", udp("10.1.0.2:1", "198.51.100.1:53")), WAN),
		"203.0.113.16");
	assert_from(expect_passed(RED, QUERY, WAN), "203.0.113.1");
}

START_TEST(tenants_that_are_not_translated_do_not_get_each_others_replies)
{
	start_shared_exit();
	rig_commit("delete security nat\n");
	expect_passed(BLUE, QUERY, WAN);
	expect_dropped(RED, QUERY, DROP_SESSION_CLASH);
	expect_passed(WAN, reply_to(QUERY), BLUE);
}

int main(void)
{
	return RIG_TESTS(masquerade_translates_each_protocol_and_its_errors,
	                 an_error_may_quote_only_eight_bytes,
	                 the_routers_own_error_quotes_the_packet_as_it_was_sent,
	                 the_router_gets_its_own_replies_on_a_port_that_a_host_was_given,
	                 off_and_the_more_specific_rule_set_win,
	                 a_pool_gives_each_port_once_and_gets_it_back,
	                 a_persistent_host_keeps_one_address,
	                 without_port_translation_each_host_has_an_address,
	                 a_policy_sees_the_translated_destination, hairpin_translates_both_ends,
	                 a_port_can_be_forwarded_to_the_router_itself,
	                 static_nat_works_both_ways_and_before_source_nat,
	                 a_translation_ends_with_its_address,
	                 masquerade_follows_a_route_to_another_uplink,
	                 tenants_with_equal_addresses_share_one_exit,
	                 a_remote_site_uses_the_exit_by_label,
	                 a_routing_group_names_only_labelled_flows,
	                 tenants_that_are_not_translated_do_not_get_each_others_replies) |
	       RIG_TESTS_IN(AF_INET, udp_with_no_checksum_keeps_none);
}
