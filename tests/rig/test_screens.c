/* Each screen refuses what it names, counts it, and lets the rest through. */
#include "tests/rig/networks.h"
#include "tests/rig/wire.h"

#define SCREEN "set security screen ids-option guard "
#define CLIENT "10.0.0.2:1024"
#define SERVER "198.51.100.1:80"
#define DATAGRAM udp(CLIENT, SERVER, .size = 200)

static void start_screening(const char *checks)
{
	start_firewall();
	rig_commit(kept_printf("set security zones security-zone lan screen guard\n" SCREEN "%s\n",
	                       checks));
}

static uint64_t caught(enum screen_check check)
{
	return tally_sum(unit_named(LAN)->zone->tally, check);
}

#define expect_caught(sample, check)                                                               \
	do {                                                                                       \
		uint64_t before = caught(check);                                                   \
		expect_dropped(LAN, sample, DROP_SCREEN);                                          \
		ck_assert_uint_eq(caught(check), before + 1);                                      \
	} while (0)

static const char *at(const char *address, unsigned port)
{
	return kept_printf("%s:%u", address, port);
}

START_TEST(bad_tcp_flags_are_caught_inside_a_session_too)
{
	start_screening("tcp syn-fin fin-no-ack tcp-no-flag winnuke land");
	for (unsigned round = 0; round < 2; round++) {
		expect_caught(tcp(CLIENT, SERVER, .flags = TH_SYN | TH_FIN), SCREEN_SYN_FIN);
		expect_caught(tcp(CLIENT, SERVER, .flags = TH_FIN), SCREEN_FIN_NO_ACK);
		expect_caught(tcp(CLIENT, SERVER, .flags = 0), SCREEN_TCP_NO_FLAG);
		expect_caught(tcp(CLIENT, "198.51.100.1:139", .flags = TH_ACK | TH_URG),
		              SCREEN_WINNUKE);
		expect_caught(syn(SERVER, SERVER), SCREEN_LAND);
		assert_sessions(round);
		expect_passed(LAN, syn(CLIENT, SERVER), WAN);
	}
}

START_TEST(a_screen_guards_only_the_zone_that_names_it)
{
	start_screening("icmp large");
	rig_commit(PERMIT("dmz", "wan"));
	expect_passed(LAN, ping("10.0.0.2:1", "198.51.100.1", .size = 1024), WAN);
	expect_caught(ping("10.0.0.2:1", "198.51.100.1", .size = 1025), SCREEN_ICMP_LARGE);
	expect_passed(DMZ, ping("10.2.0.2:1", "198.51.100.1", .size = 1025), WAN);
	rig_commit("delete security zones security-zone lan screen\n");
	expect_passed(LAN, ping("10.0.0.2:1", "198.51.100.1", .size = 1025), WAN);
}

START_TEST(labelled_packets_meet_the_screen_of_their_vrf)
{
	start_provider_edge();
	rig_commit(PERMIT("blue-vpn", "blue-site") PERMIT("red-vpn", "red-site") SCREEN
	           "ip unknown-protocol\nset security zones security-zone blue-vpn screen guard\n");

	struct sample *odd = sample_new((struct recipe){"10.1.0.2", "10.0.0.2", 200});
	expect_dropped(CORE, for_tenant("blue", odd), DROP_SCREEN);
	expect_passed(CORE, for_tenant("red", odd), RED);
	expect_passed(CORE, for_tenant("blue", gre("10.1.0.2", "10.0.0.2")), BLUE);
}

START_TEST(an_alarm_without_drop_only_counts)
{
	start_screening("alarm-without-drop\n" SCREEN "icmp large");
	expect_passed(LAN, ping("10.0.0.2:1", "198.51.100.1", .size = 1100), WAN);
	ck_assert_uint_eq(caught(SCREEN_ICMP_LARGE), 1);
}

START_TEST(fragments_are_screened_one_by_one)
{
	struct sample *echo = ping("10.0.0.2:1", "198.51.100.1", .size = 200);

	start_screening("icmp fragment\n" SCREEN "tcp syn-frag\n" SCREEN "ip tear-drop");
	expect_caught(fragment_of(echo, 1, 0, 64), SCREEN_ICMP_FRAGMENT);
	expect_caught(fragment_of(syn(CLIENT, SERVER, .size = 200), 2, 0, 64), SCREEN_SYN_FRAGMENT);
	expect_passed(LAN, fragment_of(DATAGRAM, 3, 0, 64), NULL);
	expect_dropped(LAN, fragment_of(DATAGRAM, 3, 32, 96), DROP_BAD_FRAGMENT);
	ck_assert_uint_eq(caught(SCREEN_TEAR_DROP), 1);
	rig_commit(SCREEN "ip block-frag\n");
	expect_caught(fragment_of(DATAGRAM, 4, 0, 64), SCREEN_BLOCK_FRAGMENT);
	expect_passed(LAN, DATAGRAM, WAN);
}

START_TEST(a_ping_that_reaches_past_65535_bytes_is_caught)
{
	struct sample *last =
		fragment_of(ping("10.0.0.2:1", "198.51.100.1", .size = 400), 1, 64, 264);
	uint8_t *offset = last->ip + (rig.family == AF_INET ? 6 : 42);

	start_screening("icmp ping-death");
	offset[0] = rig.family == AF_INET ? 0x1f : 0xff;
	offset[1] = 0xf8;
	mend_ip_header(last);
	expect_caught(last, SCREEN_PING_DEATH);

	unsigned longest = UINT16_MAX + (rig.family == AF_INET ? 0 : 40);
	last = fragment_of(ping("10.0.0.2:1", "198.51.100.1", .size = longest), 2, 65000, longest);
	expect_dropped(LAN, last, DROP_NONE);
}

START_TEST(each_ip_option_has_its_check)
{
	static const struct {
		const char *statement, *bytes;
		enum screen_check check;
	} options[] = {
		{"record-route-option", "\x01\x07\x07\x04\0\0\0\0", SCREEN_RECORD_ROUTE},
		{"timestamp-option", "\x44\x08\x05\0\0\0\0\0", SCREEN_TIMESTAMP_OPTION},
		{"security-option", "\x82\x08\0\0\0\0\0\0", SCREEN_SECURITY_OPTION},
		{"stream-option", "\x88\x04\0\1\0\0\0\0", SCREEN_STREAM_OPTION},
		{"loose-source-route-option", "\x01\x83\x07\x04\x0a\2\0\2",
	         SCREEN_LOOSE_SOURCE_ROUTE},
		{"strict-source-route-option", "\x01\x89\x07\x04\x0a\2\0\2",
	         SCREEN_STRICT_SOURCE_ROUTE},
		{"bad-option", "\x07\x19\0\0\0\0\0\0", SCREEN_BAD_OPTION},
	};

	start_screening("tcp land");
	for (unsigned i = 0; i < G_N_ELEMENTS(options); i++) {
		struct sample *packet = with_header(DATAGRAM, 0, options[i].bytes, 8);
		uint64_t screened = rig_counters().drops[DROP_SCREEN];

		rig_send(LAN, packet);
		ck_assert_uint_eq(rig_counters().drops[DROP_SCREEN], screened);
		rig_commit(kept_printf(SCREEN "ip %s\n", options[i].statement));
		expect_caught(packet, options[i].check);
	}
}

START_TEST(a_source_route_is_caught)
{
	static const uint8_t routing_header[24] = {0, 2, 0, 1};

	start_screening("ip source-route-option");
	expect_caught(rig.family == AF_INET
	                      ? with_header(DATAGRAM, 0, "\x01\x83\x07\x04\x0a\2\0\2", 8)
	                      : with_header(DATAGRAM, IPPROTO_ROUTING, routing_header, 24),
	              SCREEN_SOURCE_ROUTE);
}

START_TEST(a_source_must_be_routed_through_its_zone)
{
	start_screening("ip spoofing");
	expect_passed(LAN, DATAGRAM, WAN);
	expect_caught(udp("10.2.0.2:1024", SERVER), SCREEN_SPOOFING);
	expect_caught(udp("10.0.0.1:1024", SERVER), SCREEN_SPOOFING);
	expect_caught(udp("10.9.0.2:1024", SERVER), SCREEN_SPOOFING);
	rig_route("master", "10.9.0.0/24", LAN, "10.0.0.254");
	expect_passed(LAN, udp("10.9.0.2:1024", SERVER), WAN);
}

START_TEST(a_flood_is_cut_to_its_threshold_for_each_destination_and_second)
{
	start_screening("udp flood threshold 20\n" SCREEN "icmp flood threshold 20");
	for (unsigned second = 0; second < 2; second++, rig_wait(1)) {
		for (unsigned port = 1; port <= 20; port++) {
			expect_passed(LAN, udp(at("10.0.0.2", port), SERVER), WAN);
			expect_passed(LAN, ping(at("10.0.0.2", port), "198.51.100.1"), WAN);
		}
		expect_caught(udp("10.0.0.3:1", SERVER), SCREEN_UDP_FLOOD);
		expect_caught(ping("10.0.0.3:1", "198.51.100.1"), SCREEN_ICMP_FLOOD);
		expect_passed(LAN, udp(CLIENT, "198.51.100.2:80"), WAN);
	}
}

START_TEST(the_eleventh_port_or_address_is_a_scan)
{
	start_screening("tcp port-scan\n" SCREEN "udp port-scan\n" SCREEN "icmp ip-sweep\n" SCREEN
	                "tcp tcp-sweep\n" SCREEN "udp udp-sweep");
	for (unsigned try = 1; try <= 10; try++) {
		const char *next = kept_printf("198.51.101.%u:80", try);

		expect_passed(LAN, syn(CLIENT, at("198.51.100.1", try)), WAN);
		expect_passed(LAN, udp(CLIENT, at("198.51.100.1", try)), WAN);
		expect_passed(LAN, syn("10.0.0.3:1024", next), WAN);
		expect_passed(LAN, udp("10.0.0.3:1024", next), WAN);
		expect_passed(LAN, ping("10.0.0.3:1", next), WAN);
	}
	expect_caught(syn(CLIENT, SERVER), SCREEN_PORT_SCAN);
	expect_caught(udp(CLIENT, SERVER), SCREEN_UDP_PORT_SCAN);
	expect_caught(syn("10.0.0.3:1024", SERVER), SCREEN_TCP_SWEEP);
	expect_caught(udp("10.0.0.3:1024", SERVER), SCREEN_UDP_SWEEP);
	expect_caught(ping("10.0.0.3:1", SERVER), SCREEN_ICMP_SWEEP);
	rig_wait(1);
	for (unsigned port = 1; port <= 50; port++)
		expect_passed(LAN, syn(at("10.0.0.2", port), SERVER), WAN);
}

START_TEST(session_limits_count_what_is_open)
{
	start_screening("limit-session source-ip-based 5 destination-ip-based 8");
	for (unsigned port = 1; port <= 5; port++)
		expect_passed(LAN, udp(at("10.0.0.2", port), SERVER), WAN);
	expect_caught(udp("10.0.0.2:6", "198.51.100.2:80"), SCREEN_SOURCE_SESSION_LIMIT);
	expect_passed(LAN, udp("10.0.0.2:5", SERVER), WAN);
	for (unsigned port = 1; port <= 3; port++)
		expect_passed(LAN, udp(at("10.0.0.3", port), SERVER), WAN);
	expect_caught(udp("10.0.0.4:1", SERVER), SCREEN_DESTINATION_SESSION_LIMIT);
	assert_sessions(8);
	rig_wait(61);
	expect_passed(LAN, udp("10.0.0.2:6", SERVER), WAN);
}

START_TEST(syns_past_the_source_and_destination_thresholds_are_dropped)
{
	start_screening("tcp syn-flood source-threshold 4 destination-threshold 6");
	for (unsigned port = 1; port <= 4; port++)
		expect_passed(LAN, syn(at("10.0.0.2", port), SERVER), WAN);
	expect_caught(syn("10.0.0.2:5", SERVER), SCREEN_SYN_FLOOD_SOURCE);
	for (unsigned port = 1; port <= 2; port++)
		expect_passed(LAN, syn(at("10.0.0.3", port), SERVER), WAN);
	expect_caught(syn("10.0.0.4:1", SERVER), SCREEN_SYN_FLOOD_DESTINATION);
}

int main(void)
{
	return RIG_TESTS(bad_tcp_flags_are_caught_inside_a_session_too,
	                 a_screen_guards_only_the_zone_that_names_it,
	                 labelled_packets_meet_the_screen_of_their_vrf,
	                 an_alarm_without_drop_only_counts, fragments_are_screened_one_by_one,
	                 a_ping_that_reaches_past_65535_bytes_is_caught, a_source_route_is_caught,
	                 a_source_must_be_routed_through_its_zone,
	                 a_flood_is_cut_to_its_threshold_for_each_destination_and_second,
	                 the_eleventh_port_or_address_is_a_scan, session_limits_count_what_is_open,
	                 syns_past_the_source_and_destination_thresholds_are_dropped) +
	       RIG_TESTS_IN(AF_INET, each_ip_option_has_its_check);
}
