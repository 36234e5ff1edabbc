/* What RFCs 1812, 4443 and 5508 ask of the errors that the router makes and translates. */
#include "tests/rig/networks.h"
#include "tests/rig/sample_layout.h"

#define QUERY udp("10.0.0.2:1024", "198.51.100.1:53")

static struct sample *icmp_of_type(uint8_t type, struct sample *sample)
{
	payload_of(sample)[0] = type;
	return sample;
}

START_TEST(a_damaged_quote_is_not_translated)
{
	start_firewall();
	rig_commit(MASQUERADE);
	struct sample *out = expect_passed(LAN, QUERY, WAN);
	/* Only the IP header's checksum counts. */
	payload_of(out)[6]++;
	ck_assert_uint_eq(rig_send(WAN, time_exceeded("203.0.113.254", out)), 1);
	out->ip[4]++;
	expect_dropped(WAN, time_exceeded("203.0.113.254", out), DROP_BAD_CHECKSUM);
}

START_TEST(a_reply_of_nothing_but_zeros_keeps_a_sound_checksum)
{
	start_firewall();
	rig_commit(MASQUERADE);
	struct sample *out = expect_passed(LAN, ping("10.0.0.2:0", "198.51.100.1"), WAN);
	assert_is(expect_passed(WAN, reply_to(out), LAN), "pong 198.51.100.1 > 10.0.0.2:0");
}

START_TEST(an_error_neither_ends_nor_prolongs_its_session)
{
	start_firewall();
	rig_commit(MASQUERADE);
	struct sample *error = time_exceeded("203.0.113.254", expect_passed(LAN, QUERY, WAN));
	rig_wait(59);
	expect_passed(WAN, error, LAN);
	expect_passed(WAN, error, LAN);
	rig_wait(2);
	expect_dropped(WAN, error, DROP_ICMP_NO_SESSION);
}

START_TEST(no_kind_of_error_draws_another)
{
	bool inet = rig.family == AF_INET;
	const uint8_t errors[] = {inet ? 3 : 1, inet ? 5 : 137, inet ? 12 : 100};
	struct recipe expiring = {"192.168.0.2", "192.168.1.2", IPPROTO_ICMP, .ttl = 1,
	                          .size = 200};

	start_core_router();
	for (unsigned i = 0; i < G_N_ELEMENTS(errors); i++) {
		struct sample *error = icmp_of_type(errors[i], sample_new(expiring));
		expect_dropped(CORE, error, DROP_TTL_EXPIRED);
		expect_dropped(CORE, fragment_of(error, 1, 0, 64), DROP_TTL_EXPIRED);
	}
	expect_answered(CORE, fragment_of(sample_new(expiring), 1, 0, 64), DROP_TTL_EXPIRED, CORE);
}

START_TEST(an_error_comes_from_the_address_on_the_senders_subnet)
{
	start_firewall();
	rig_commit("set interfaces ge-0/0/0 unit 0 family inet address 10.0.7.1/24\n");
	for (const char *const *subnet = (const char *[]){"10.0.0", "10.0.7", NULL}; *subnet;
	     subnet++) {
		struct sample *probe =
			udp(kept_printf("%s.2:1", *subnet), "198.51.100.1:2", .ttl = 1);
		ck_assert_str_eq(source_of(expect_answered(LAN, probe, DROP_TTL_EXPIRED, LAN)),
		                 kept_printf("%s.1", *subnet));
	}
}

START_TEST(errors_have_network_precedence_and_numbers_of_their_own)
{
	struct sample *probe = udp("10.0.0.2:1", "198.51.100.1:2", .ttl = 1);

	start_firewall();
	const uint8_t *first = expect_answered(LAN, probe, DROP_TTL_EXPIRED, LAN)->ip;
	probe = udp("10.0.0.2:1", "198.51.100.1:2", .ttl = 1, .size = 100);
	const uint8_t *second = expect_answered(LAN, probe, DROP_TTL_EXPIRED, LAN)->ip;
	ck_assert_uint_eq(first[1], 0xc0);
	ck_assert_uint_ne(get16(first + 4), get16(second + 4));
}

#define expect_unreachable(from, sample) expect_answered(from, sample, DROP_NO_NEIGHBOUR, from)

START_TEST(a_silent_host_is_unreachable)
{
	start_core_router();
	rig.dead_neighbour = "192.168.1.9";
	assert_is(expect_unreachable(CORE, udp("192.168.0.2:1", "192.168.1.9:2")),
	          "no-host 192.168.1.1 > 192.168.0.2 (udp 192.168.0.2:1 > 192.168.1.9:2)");
	expect_dropped(CORE, time_exceeded("192.168.0.2", udp("192.168.1.9:1", "10.9.9.9:2")),
	               DROP_NO_NEIGHBOUR);
}

START_TEST(a_silent_gateway_is_reported_through_source_nat)
{
	start_shared_exit();
	rig.dead_neighbour = "203.0.113.254";
	assert_is(expect_unreachable(RED, QUERY),
	          "no-host 203.0.113.1 > 10.0.0.2 (udp 10.0.0.2:1024 > 198.51.100.1:53)");
	expect_unreachable("fw0 master", udp("203.0.113.1:5", "198.51.100.1:53"));
}

START_TEST(a_silent_host_behind_nat_stays_hidden)
{
	start_firewall();
	rig_commit(PERMIT("wan", "dmz") NAT
	           "static rule-set in from zone wan\n" NAT
	           "static rule-set in rule web match destination-address 203.0.113.80/32\n" NAT
	           "static rule-set in rule web then static-nat prefix 10.2.0.2/32\n");
	rig.dead_neighbour = "10.2.0.2";
	assert_is(expect_unreachable(WAN, syn("198.51.100.1:5", "203.0.113.80:80")),
	          "no-host 203.0.113.80 > 198.51.100.1 (tcp 198.51.100.1:5 > 203.0.113.80:80)");
}

START_TEST(a_silent_host_is_reported_in_its_own_vrf)
{
	start_provider_edge();
	rig_commit(PERMIT("red-vpn", "red-site"));
	rig.dead_neighbour = "10.0.0.9";
	assert_is(expect_unreachable(CORE, for_tenant("red", udp("10.1.0.2:1", "10.0.0.9:2"))),
	          "[100 202] no-host 10.0.0.1 > 10.1.0.2 (udp 10.1.0.2:1 > 10.0.0.9:2)");
}

START_TEST(a_recorded_route_names_the_unit_that_the_packet_leaves_by)
{
	struct sample *probe = with_header(QUERY, 0, "\x01\x07\x07\x04\0\0\0\0", 8);

	start_firewall();
	for (unsigned round = 0; round < 2; round++)
		ck_assert_mem_eq(expect_passed(LAN, probe, WAN)->ip + 20,
		                 "\x01\x07\x07\x08\xcb\0\x71\x01", 8);
	probe = with_header(QUERY, 0, "\x07\x07\x08\1\2\3\4\0", 8);
	ck_assert_mem_eq(expect_passed(LAN, probe, WAN)->ip + 20, probe->ip + 20, 8);
	for (uint8_t pointer = 0; pointer < 8; pointer++) {
		probe = with_header(QUERY, 0, (uint8_t[8]){7, 7, pointer}, 8);
		ck_assert_uint_eq(
			memcmp(expect_passed(LAN, probe, WAN)->ip + 20, probe->ip + 20, 8) != 0,
			pointer == 4);
	}
}

START_TEST(the_departures_from_rfcs_1812_and_3032_are_those_in_the_guide)
{
	struct sample *probe = udp("192.168.0.2:1", "192.168.1.2:2");
	struct sample *stamped = with_header(probe, 0, "\x44\x08\x05\0\0\0\0\0", 8);

	start_core_router();
	rig_label(100, "ge-0/0/1.0", "192.168.1.2", LABELS(110));
	ck_assert_mem_eq(expect_passed(CORE, stamped, "ge-0/0/1.0")->ip + 20, stamped->ip + 20, 8);
	assert_is(expect_passed(CORE, udp("192.168.0.2:1", "192.168.0.3:2"), CORE),
	          "udp 192.168.0.2:1 > 192.168.0.3:2");
	expect_dropped(CORE, udp("192.168.0.2:1", "192.168.1.255:2"), DROP_MARTIAN);
	expect_dropped(CORE, labelled(probe, 1, 100), DROP_UNKNOWN_LABEL);
}

int main(void)
{
	return RIG_TESTS(a_reply_of_nothing_but_zeros_keeps_a_sound_checksum,
	                 an_error_neither_ends_nor_prolongs_its_session,
	                 no_kind_of_error_draws_another,
	                 an_error_comes_from_the_address_on_the_senders_subnet,
	                 a_silent_host_is_unreachable,
	                 a_silent_gateway_is_reported_through_source_nat,
	                 a_silent_host_behind_nat_stays_hidden,
	                 a_silent_host_is_reported_in_its_own_vrf) |
	       RIG_TESTS_IN(AF_INET, a_damaged_quote_is_not_translated,
	                    errors_have_network_precedence_and_numbers_of_their_own,
	                    the_departures_from_rfcs_1812_and_3032_are_those_in_the_guide,
	                    a_recorded_route_names_the_unit_that_the_packet_leaves_by);
}
