/* How sessions begin, move and end. */
#include "tests/rig/networks.h"

#define QUERY udp("10.0.0.2:1024", "198.51.100.1:53")
#define OUT_POLICY "security policies from-zone lan to-zone wan policy "

START_TEST(nothing_passes_before_the_first_commit)
{
	g_autoptr(GByteArray) frame = g_byte_array_new_take(g_malloc0(64), 64);

	ck_assert_uint_eq(rig_send_frame(0, frame), 0);
	ck_assert_uint_eq(rig_counters().drops[DROP_NOT_CONFIGURED], 1);
}

START_TEST(each_protocol_has_replies_and_a_timeout)
{
	const struct {
		struct sample *request;
		unsigned timeout;
		enum drop_reason afterwards;
	} flows[] = {
		{QUERY, 60, DROP_POLICY_DENY},
		{ping("10.0.0.2:7", "198.51.100.1"), 60, DROP_ICMP_NO_SESSION},
		{gre("10.0.0.2", "198.51.100.1"), 1800, DROP_POLICY_DENY},
	};

	start_firewall();
	for (unsigned i = 0; i < G_N_ELEMENTS(flows); i++) {
		expect_passed(LAN, flows[i].request, WAN);
		for (unsigned round = 0; round < 3; round++) {
			rig_wait(flows[i].timeout);
			expect_passed(WAN, reply_to(flows[i].request), LAN);
		}
		rig_wait(flows[i].timeout + 1);
		expect_dropped(WAN, reply_to(flows[i].request), flows[i].afterwards);
	}
}

START_TEST(an_application_has_its_own_timeout)
{
	start_firewall();
	rig_commit("set applications application slow protocol udp destination-port 9 "
	           "inactivity-timeout 7200\n"
	           "set applications application ever protocol udp destination-port 8 "
	           "inactivity-timeout never\n" POLICY("from-zone lan to-zone dmz", "long", "any",
	                                               "any", "[ slow ever ]", "permit"));
	expect_passed(LAN, udp("10.0.0.2:1", "10.2.0.2:9"), DMZ);
	expect_passed(LAN, udp("10.0.0.2:1", "10.2.0.2:8"), DMZ);
	rig_wait(7200);
	assert_sessions(2);
	rig_wait(1);
	assert_sessions(1);
	rig_wait(1000000);
	assert_sessions(1);
}

START_TEST(a_reply_must_come_from_the_right_zone)
{
	start_firewall();
	expect_passed(LAN, QUERY, WAN);
	expect_dropped(DMZ, reply_to(QUERY), DROP_WRONG_ZONE);
	expect_dropped(DMZ, QUERY, DROP_WRONG_ZONE);
	expect_dropped(DMZ, time_exceeded("10.2.0.2", QUERY), DROP_WRONG_ZONE);
	expect_passed(WAN, time_exceeded("203.0.113.254", QUERY), LAN);
	expect_passed(WAN, reply_to(QUERY), LAN);
}

START_TEST(a_forged_source_draws_no_reply_into_another_zone)
{
	struct sample *forged = udp("10.2.0.2:1024", "198.51.100.1:53");

	start_firewall();
	expect_passed(LAN, forged, WAN);
	expect_dropped(WAN, reply_to(forged), DROP_WRONG_ZONE);
}

START_TEST(a_ping_does_not_pass_as_a_reply)
{
	/* With this identifier, a request has the key of a reply. */
	unsigned mirror = (rig.family == AF_INET ? 8 : 128) << 8;

	start_firewall();
	expect_passed(LAN, ping("10.0.0.2:7", "198.51.100.1"), WAN);
	expect_dropped(WAN, ping("198.51.100.1:7", "10.0.0.2"), DROP_POLICY_DENY);
	expect_passed(LAN, ping(kept_printf("10.0.0.2:%u", mirror), "198.51.100.1"), WAN);
	expect_dropped(WAN, ping(kept_printf("198.51.100.1:%u", mirror), "10.0.0.2"),
	               DROP_WRONG_ZONE);
}

START_TEST(a_unit_in_no_zone_passes_nothing)
{
	start_firewall();
	rig_commit("delete security zones security-zone dmz interfaces ge-0/0/2.0\n"
	           "set security policies default-policy permit-all\n");
	expect_dropped(DMZ, udp("10.2.0.2:1", "10.0.0.2:2"), DROP_NO_ZONE);
	expect_dropped(LAN, udp("10.0.0.2:1", "10.2.0.2:2"), DROP_NO_ZONE);
	assert_sessions(0);
}

START_TEST(a_packet_waits_for_its_neighbour)
{
	start_firewall();
	rig.silent_neighbours = true;
	expect_passed(LAN, QUERY, "unresolved");
	rig.silent_neighbours = false;
	ck_assert_str_eq(expect_passed(LAN, QUERY, WAN)->neighbour, "203.0.113.254");
	rig.silent_neighbours = true;
	ck_assert_str_eq(expect_passed(LAN, QUERY, WAN)->neighbour, "203.0.113.254");
}

START_TEST(a_live_flow_follows_its_route)
{
	start_firewall();
	expect_passed(LAN, QUERY, WAN);
	rig_route("master", "198.51.100.0/24", WAN, "203.0.113.7");
	ck_assert_str_eq(expect_passed(LAN, QUERY, WAN)->neighbour, "203.0.113.7");
	rig_route("master", "198.51.100.0/24", NULL, NULL);
	rig_route("master", "0.0.0.0/0", NULL, NULL);
	expect_dropped(LAN, QUERY, DROP_NO_ROUTE);
	rig_route("master", "0.0.0.0/0", WAN, "203.0.113.8");
	ck_assert_str_eq(expect_passed(LAN, QUERY, WAN)->neighbour, "203.0.113.8");
	ck_assert_uint_eq(rig_counters().sessions_created, 1);
}

START_TEST(a_flow_moves_to_another_zone_only_by_policy)
{
	start_firewall();
	expect_passed(LAN, QUERY, WAN);
	rig_route("master", "0.0.0.0/0", DMZ, "10.2.0.254");
	expect_dropped(LAN, QUERY, DROP_POLICY_DENY);

	rig_commit(PERMIT("lan", "dmz"));
	expect_passed(LAN, QUERY, DMZ);
	rig_route("master", "0.0.0.0/0", WAN, "203.0.113.254");
	expect_passed(WAN, reply_to(QUERY), LAN);
	expect_dropped(DMZ, reply_to(QUERY), DROP_WRONG_ZONE);
}

START_TEST(a_flow_moves_with_its_source)
{
	struct sample *remote = udp("10.9.0.2:1024", "198.51.100.1:53");

	start_firewall();
	rig_commit(PERMIT("dmz", "wan"));
	rig_route("master", "10.9.0.0/16", LAN, "10.0.0.9");
	expect_passed(LAN, remote, WAN);
	expect_dropped(DMZ, remote, DROP_WRONG_ZONE);
	rig_route("master", "10.9.0.0/16", DMZ, "10.2.0.9");
	expect_passed(DMZ, remote, WAN);
	expect_passed(WAN, reply_to(remote), DMZ);
	ck_assert_uint_eq(rig_counters().sessions_created, 1);
}

START_TEST(an_edited_policy_is_asked_again_only_under_rematch)
{
	start_firewall();
	expect_passed(LAN, QUERY, WAN);
	rig_commit("set " OUT_POLICY "all then deny\n");
	expect_passed(WAN, reply_to(QUERY), LAN);
	rig_commit("set security policies policy-rematch\n");
	expect_dropped(WAN, reply_to(QUERY), DROP_POLICY_DENY);
}

START_TEST(extensive_rematch_keeps_what_another_policy_permits)
{
	start_firewall();
	rig_commit("set security policies policy-rematch extensive\n");
	expect_passed(LAN, QUERY, WAN);
	rig_commit("rename " OUT_POLICY "all to policy every\n");
	expect_passed(WAN, reply_to(QUERY), LAN);
}

START_TEST(a_deleted_policy_closes_idle_sessions_too)
{
	start_firewall();
	expect_passed(LAN, QUERY, WAN);
	rig_commit("delete security policies from-zone lan to-zone wan\n");
	rig_settle();
	assert_sessions(0);
	ck_assert_uint_eq(rig_counters().sessions_closed[CLOSE_POLICY], 1);
}

START_TEST(reject_answers_tcp_and_udp)
{
	start_firewall();
	rig_commit("set " OUT_POLICY "all then reject\n");
	assert_is(
		expect_answered(LAN, syn("10.0.0.2:1", "198.51.100.1:80"), DROP_POLICY_REJECT, LAN),
		"reset 198.51.100.1:80 > 10.0.0.2:1");
	assert_is(expect_answered(LAN, QUERY, DROP_POLICY_REJECT, LAN),
	          "port-closed 10.0.0.1 > 10.0.0.2 (udp 10.0.0.2:1024 > 198.51.100.1:53)");
	expect_dropped(LAN, gre("10.0.0.2", "198.51.100.1"), DROP_POLICY_REJECT);
	assert_sessions(0);
}

START_TEST(drop_flow_remembers_a_refusal_briefly)
{
	start_firewall();
	const struct tally *refusals =
		rig.snapshot->policies.all.items[rig.snapshot->policies.all.count - 1].tally;
	expect_dropped(WAN, reply_to(QUERY), DROP_POLICY_DENY);
	expect_dropped(WAN, reply_to(QUERY), DROP_POLICY_DENY);
	ck_assert_uint_eq(tally_sum(refusals, POLICY_HITS), 1);
	expect_passed(LAN, QUERY, WAN);
	expect_passed(WAN, reply_to(QUERY), LAN);

	expect_dropped(WAN, udp("198.51.100.1:1", "10.0.0.2:2"), DROP_POLICY_DENY);
	rig_wait(5);
	assert_sessions(1);
	rig_commit("set security flow drop-flow max-sessions 0\n");
	expect_dropped(WAN, udp("198.51.100.1:1", "10.0.0.2:2"), DROP_POLICY_DENY);
	assert_sessions(1);
}

START_TEST(wings_and_policies_count_their_traffic)
{
	start_firewall();
	rig_commit("set " OUT_POLICY "all then count\n");
	expect_passed(LAN, udp("10.0.0.2:1024", "198.51.100.1:53", .size = 100), WAN);
	expect_passed(LAN, udp("10.0.0.2:1024", "198.51.100.1:53", .size = 200), WAN);
	expect_passed(WAN, udp("198.51.100.1:53", "10.0.0.2:1024", .size = 70), LAN);
	rig_wait(10);

	g_autoptr(GArray) sessions = rig_sessions();
	const struct session_report *session = (void *)sessions->data;
	const struct policy *policy = rig.snapshot->policies.by_id[session->policy];
	ck_assert(session->in.packets == 2 && session->in.bytes == 300 && session->out.bytes == 70);
	ck_assert(session->age == 10 && session->timeout == 50 && session->max_timeout == 60);
	ck_assert_uint_eq(tally_sum(policy->tally, POLICY_HITS), 1);
	ck_assert_uint_eq(tally_sum(policy->tally, POLICY_BYTES_IN), 300);
	ck_assert_uint_eq(tally_sum(policy->tally, POLICY_PACKETS_REPLY), 1);
}

START_TEST(one_burst_may_hold_a_whole_flow)
{
	const struct sample *burst[] = {QUERY, QUERY, QUERY};

	start_firewall();
	ck_assert_uint_eq(rig_send_burst(LAN, burst, 3), 3);
	assert_sessions(1);
}

int main(void)
{
	return RIG_TESTS(
		nothing_passes_before_the_first_commit, each_protocol_has_replies_and_a_timeout,
		an_application_has_its_own_timeout, a_reply_must_come_from_the_right_zone,
		a_forged_source_draws_no_reply_into_another_zone, a_ping_does_not_pass_as_a_reply,
		a_unit_in_no_zone_passes_nothing, a_packet_waits_for_its_neighbour,
		a_live_flow_follows_its_route, a_flow_moves_to_another_zone_only_by_policy,
		a_flow_moves_with_its_source, an_edited_policy_is_asked_again_only_under_rematch,
		extensive_rematch_keeps_what_another_policy_permits,
		a_deleted_policy_closes_idle_sessions_too, reject_answers_tcp_and_udp,
		drop_flow_remembers_a_refusal_briefly, wings_and_policies_count_their_traffic,
		one_burst_may_hold_a_whole_flow);
}
