/* Fragments, options and extension headers. */
#include "common/array.h"
#include "tests/rig/networks.h"
#include "tests/rig/sample_layout.h"

#define PIECE 1400
#define DATAGRAM(length) udp("10.0.0.2:1024", "198.51.100.1:53", .size = (length))

/* Sends the pieces shuffled. Nothing may come out before the last. */
static struct sample *send_in_pieces(const char *from, const struct sample *whole, GRand *random)
{
	g_autoptr(GPtrArray) pieces = g_ptr_array_new();

	for (unsigned at = 0; header_size_of(whole) + at < whole->size; at += PIECE)
		g_ptr_array_insert(pieces, g_rand_int_range(random, 0, pieces->len + 1),
		                   fragment_of(whole, 7, at, at + PIECE));
	for (unsigned i = 0; i < pieces->len; i++)
		ck_assert_uint_eq(rig_send(from, pieces->pdata[i]),
		                  i + 1 < pieces->len ? 0 : pieces->len);
	return reassembled(rig.output);
}

START_TEST(twenty_kilobytes_cross_nat_both_ways_in_any_order)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);

	start_firewall();
	rig_commit(MASQUERADE);
	for (unsigned round = 0; round < 5; round++) {
		struct sample *out = send_in_pieces(LAN, DATAGRAM(20000), random);
		ck_assert(g_str_has_prefix(describe(out), "udp 203.0.113.1:"));
		ck_assert_uint_eq(out->size, 20000);
		assert_is(send_in_pieces(WAN, udp("198.51.100.1:53", source_of(out), .size = 20000),
		                         random),
		          "udp 198.51.100.1:53 > 10.0.0.2:1024");
	}
	assert_sessions(1);
}

START_TEST(the_router_sends_and_takes_fragments)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(2);

	start_provider_edge();
	rig_commit(ALLOW("red-site", "system-services ping"));
	assert_is(send_in_pieces(RED, ping("10.0.0.2:7", "10.0.0.1", .size = 4000), random),
	          "ping 10.0.0.2:7 > 10.0.0.1");
	assert_is(send_in_pieces("tap " RED, ping("10.0.0.1:8", "10.0.0.2", .size = 4000), random),
	          "ping 10.0.0.1:8 > 10.0.0.2");
	assert_is(send_in_pieces("fw0 red", ping("10.0.0.1:9", "10.1.0.2", .size = 4000), random),
	          "ping 10.0.0.1:9 > 10.1.0.2");
	expect_passed(CORE, for_tenant("red", reply_to(ping("10.0.0.1:9", "10.1.0.2"))), "fw0 red");
}

START_TEST(a_policy_decides_on_the_whole_datagram)
{
	struct sample *whole = udp("198.51.100.1:53", "10.0.0.2:1024", .size = 200);

	start_firewall();
	expect_dropped(WAN, fragment_of(whole, 1, 64, 200), DROP_NONE);
	expect_dropped(WAN, fragment_of(whole, 1, 0, 64), DROP_POLICY_DENY);
	ck_assert_uint_eq(rig_counters().drops[DROP_POLICY_DENY], 2);
}

START_TEST(fragments_do_not_mix_between_vrfs)
{
	struct sample *whole = udp("10.0.0.2:1", "10.1.0.2:2", .size = 200);
	struct sample *inbound = udp("10.1.0.2:2", "10.0.0.2:1", .size = 200);

	start_provider_edge();
	expect_dropped(BLUE, fragment_of(whole, 1, 0, 64), DROP_NONE);
	expect_dropped(RED, fragment_of(whole, 1, 64, 200), DROP_NONE);
	/* These two even come in by one unit. */
	expect_dropped(CORE, for_tenant("blue", fragment_of(inbound, 2, 0, 64)), DROP_NONE);
	expect_dropped(CORE, for_tenant("red", fragment_of(inbound, 2, 64, 200)), DROP_NONE);
	rig_wait(2);
	ck_assert_uint_eq(rig_counters().drops[DROP_FRAGMENT_TIMEOUT], 4);
	assert_sessions(0);
}

START_TEST(an_overlap_loses_the_datagram_and_a_repeat_does_not)
{
	start_firewall();
	expect_dropped(LAN, fragment_of(DATAGRAM(200), 1, 0, 64), DROP_NONE);
	expect_dropped(LAN, fragment_of(DATAGRAM(200), 1, 56, 128), DROP_BAD_FRAGMENT);
	expect_dropped(LAN, fragment_of(DATAGRAM(200), 1, 64, 200), DROP_NONE);
	expect_dropped(LAN, fragment_of(DATAGRAM(400), 1, 256, 320), DROP_BAD_FRAGMENT);
	expect_dropped(LAN, fragment_of(DATAGRAM(200), 3, 56, 128), DROP_NONE);
	expect_dropped(LAN, fragment_of(DATAGRAM(200), 3, 0, 64), DROP_BAD_FRAGMENT);
	assert_sessions(0);

	expect_dropped(LAN, fragment_of(DATAGRAM(200), 2, 0, 64), DROP_NONE);
	expect_dropped(LAN, fragment_of(DATAGRAM(200), 2, 0, 64), DROP_BAD_FRAGMENT);
	ck_assert_uint_eq(rig_send(LAN, fragment_of(DATAGRAM(200), 2, 64, 200)), 2);
}

START_TEST(a_tiny_or_oversized_fragment_is_dropped)
{
	struct sample *whole = syn("10.0.0.2:1024", "198.51.100.1:80");
	struct sample *longest = DATAGRAM(65600);

	start_firewall();
	expect_dropped(LAN, fragment_of(whole, 1, 0, 8), DROP_NONE);
	expect_dropped(LAN, fragment_of(whole, 1, 8, 20), DROP_BAD_FRAGMENT);
	expect_dropped(LAN, fragment_of(whole, 2, 0, 12), DROP_BAD_FRAGMENT);
	expect_dropped(LAN, fragment_of(longest, 3, 65000, 65600), DROP_BAD_FRAGMENT);
	assert_sessions(0);
}

START_TEST(the_longest_datagram_passes_and_no_longer_one)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(3);
	/* IPv6 does not count its own header. */
	unsigned longest = UINT16_MAX + (rig.family == AF_INET ? 0 : 40);

	start_firewall();
	struct sample *out = send_in_pieces(LAN, DATAGRAM(longest), random);
	ck_assert_uint_eq(out->size, longest);
	expect_dropped(LAN, fragment_of(DATAGRAM(longest + 1), 8, 65000, longest + 1),
	               DROP_BAD_FRAGMENT);
}

static struct sample *half_with_ttl(bool first, uint8_t ttl)
{
	struct sample *whole = udp("10.0.0.2:1024", "198.51.100.1:53", .size = 200, .ttl = ttl);

	return first ? fragment_of(whole, 1, 0, 64) : fragment_of(whole, 1, 64, 200);
}

START_TEST(fragments_that_came_by_different_paths_leave_with_the_least_ttl)
{
	start_firewall();
	for (unsigned round = 0; round < 4; round++) {
		bool first_is_least = round & 1, least_comes_first = round & 2;
		struct sample *least = half_with_ttl(first_is_least, 5);
		struct sample *other = half_with_ttl(!first_is_least, 9);

		rig_send(LAN, least_comes_first ? least : other);
		ck_assert_uint_eq(rig_send(LAN, least_comes_first ? other : least), 2);
		array_foreach(struct sample, piece, rig.output) {
			ck_assert_ptr_nonnull(describe(piece));
			ck_assert_uint_eq(ttl_of(piece), 4);
		}
	}
	rig_send(LAN, half_with_ttl(true, 9));
	expect_answered(LAN, half_with_ttl(false, 1), DROP_TTL_EXPIRED, LAN);
}

START_TEST(a_fragment_in_a_broadcast_frame_is_not_forwarded)
{
	start_firewall();
	expect_passed(LAN, DATAGRAM(200), WAN);
	for (unsigned first = 0; first < 2; first++) {
		struct sample *shouted = half_with_ttl(first, 9);

		shouted->broadcast = true;
		rig_send(LAN, shouted);
		expect_dropped(LAN, half_with_ttl(!first, 9), DROP_MARTIAN);
	}
}

START_TEST(endless_fragments_hold_bounded_memory_and_block_nobody)
{
	struct sample *whole = DATAGRAM(2000);
	unsigned count = stress_size(12000, 500000);

	start_firewall();
	for (unsigned i = 0; i < count; i++)
		rig_send(LAN, fragment_of(whole, 1 + i / 20, i % 20 * 16 + 8, i % 20 * 16 + 16));
	ck_assert_uint_ge(rig_counters().drops[DROP_FRAGMENTS_FULL], count - 1024 * rig.workers);
	rig_send(LAN, fragment_of(whole, 0, 0, PIECE));
	ck_assert_uint_eq(rig_send(LAN, fragment_of(whole, 0, PIECE, 2000)), 2);
}

START_TEST(a_train_too_long_for_the_link_is_split_or_told)
{
	start_firewall();
	rig_commit("set interfaces ge-0/0/1 mtu 1314\n");
	rig_send(LAN, fragment_of(DATAGRAM(2000), 1, PIECE, 2000));
	rig_send(LAN, fragment_of(DATAGRAM(2000), 1, 0, PIECE));
	if (rig.family == AF_INET)
		assert_is(reassembled(rig.output), describe(DATAGRAM(2000)));
	else
		assert_is(rig.output->pdata[0],
		          "too-big 1300 10.0.0.1 > 10.0.0.2 (udp 10.0.0.2:1024 > 198.51.100.1:53)");
}

START_TEST(options_pass_unless_they_route_or_are_malformed)
{
	start_firewall();
	rig_commit(MASQUERADE);
	expect_passed(LAN, with_header(DATAGRAM(60), 0, "\x94\x04\0\0", 4), WAN);
	expect_dropped(LAN, with_header(DATAGRAM(60), 0, "\x01\x83\x07\x04\x0a\2\0\2", 8),
	               DROP_SOURCE_ROUTE);
	expect_dropped(LAN, with_header(DATAGRAM(60), 0, "\x07\x09\0\0", 4), DROP_BAD_IP_HEADER);
}

START_TEST(extension_headers_hide_nothing)
{
	static const uint8_t padding[8] = {0, 0, 1, 4}, one_more_hop[24] = {0, 2, 0, 1};
	struct sample *packet = with_header(DATAGRAM(60), IPPROTO_HOPOPTS, padding, 8);

	start_firewall();
	rig_commit(MASQUERADE);
	packet = with_header(with_header(packet, IPPROTO_DSTOPTS, padding, 8), IPPROTO_FRAGMENT,
	                     (uint8_t[8]){0}, 8);
	expect_passed(WAN, reply_to(expect_passed(LAN, packet, WAN)), LAN);
	expect_dropped(LAN, with_header(packet, IPPROTO_HOPOPTS, padding, 8), DROP_BAD_IP_HEADER);
	expect_dropped(LAN, with_header(packet, IPPROTO_ROUTING, one_more_hop, 24),
	               DROP_SOURCE_ROUTE);
	for (unsigned i = 0; i < 6; i++)
		packet = with_header(packet, IPPROTO_DSTOPTS, padding, 8);
	expect_dropped(LAN, packet, DROP_BAD_IP_HEADER);
}

int main(void)
{
	return RIG_TESTS(twenty_kilobytes_cross_nat_both_ways_in_any_order,
	                 the_router_sends_and_takes_fragments,
	                 a_policy_decides_on_the_whole_datagram, fragments_do_not_mix_between_vrfs,
	                 an_overlap_loses_the_datagram_and_a_repeat_does_not,
	                 a_tiny_or_oversized_fragment_is_dropped,
	                 the_longest_datagram_passes_and_no_longer_one,
	                 fragments_that_came_by_different_paths_leave_with_the_least_ttl,
	                 a_fragment_in_a_broadcast_frame_is_not_forwarded,
	                 endless_fragments_hold_bounded_memory_and_block_nobody,
	                 a_train_too_long_for_the_link_is_split_or_told) |
	       RIG_TESTS_IN(AF_INET, options_pass_unless_they_route_or_are_malformed) |
	       RIG_TESTS_IN(AF_INET6, extension_headers_hide_nothing);
}
