/* Full tables, mass expiry, many workers, and damaged packets. */
#include "fwdd/forward/steer.h"
#include "tests/rig/load.h"
#include "tests/rig/networks.h"
#include "tests/rig/sample_layout.h"

#include <rte_ring.h>
#include <signal.h>
#include <sys/mman.h>

START_TEST(a_table_full_of_syns_spares_what_is_established)
{
	unsigned room = stress_size(3000, 300000);
	struct sample *query = udp("10.0.0.3:1", "198.51.100.1:53");
	struct sample *peering = syn("203.0.113.1:40000", "203.0.113.254:179");

	rig_restart(room);
	start_firewall();
	rig_commit(ALLOW("lan", "protocols bgp"));
	expect_passed(LAN, query, WAN);
	unsigned passed = send_flows(LAN, syn("10.0.0.2:1", "198.51.100.1:2"), 2 * room, false);
	ck_assert(passed < room && passed > room * 0.97);
	ck_assert_uint_eq(rig_counters().drops[DROP_SESSIONS_FULL], 2 * room - passed);

	expect_passed(WAN, reply_to(query), LAN);
	expect_passed(LAN, syn("10.0.0.3:40000", "10.0.0.1:179"), "tap " LAN);
	expect_passed("tap " WAN, peering, WAN);
	expect_passed(WAN, reply_to(peering), "tap " WAN);
	rig_wait(21);
	assert_sessions(1);
}

START_TEST(more_syns_than_fit_take_no_more_memory)
{
	unsigned room = stress_size(3000, 300000), flood = stress_size(60000, 3000000);

	rig_restart(room);
	start_firewall();
	send_flows(LAN, syn("10.0.0.2:1", "198.51.100.1:2"), 2 * room, false);

	long full = resident_bytes();
	ck_assert_uint_eq(send_flows(LAN, syn("10.0.0.3:1", "198.51.100.1:2"), flood, false), 0);
	if (!UNDER_SANITIZER)
		ck_assert_int_lt(resident_bytes() - full, 1 << 20);
}

START_TEST(a_nearly_full_table_ages_early)
{
	rig_restart(3000);
	start_firewall();
	rig_commit("set security flow aging early-ageout 5 high-watermark 80 low-watermark 40\n");
	send_flows(LAN, udp("10.0.0.2:1", "198.51.100.1:2"), 1500, false);
	rig_wait(10);
	assert_sessions(1500);
	send_flows(LAN, udp("10.0.0.3:1", "198.51.100.1:2"), 1200, false);
	rig_wait(1);
	ck_assert_uint_gt(rig_counters().sessions_closed[CLOSE_AGED_EARLY], 1100);
	ck_assert_uint_eq(send_flows(WAN, udp("198.51.100.1:2", "10.0.0.3:1"), 1200, true), 1200);
}

START_TEST(mass_expiry_is_spread_over_turns)
{
	unsigned count = stress_size(10000, 1000000);

	rig_restart(2 * count);
	start_firewall();
	ck_assert_uint_eq(send_flows(LAN, udp("10.0.0.2:1", "198.51.100.1:2"), count, false),
	                  count);
	rig.now_ms += 61000;

	struct worker *worker = pipeline_worker(rig.pipeline, 0);
	for (bool more = true; more;) {
		uint64_t before = worker_counters(worker)->sessions;
		worker_begin(worker, rig.snapshot, rig.now_ms);
		more = worker_finish(worker);
		ck_assert_uint_le(before - worker_counters(worker)->sessions, 256);
	}
	rig_settle();
	assert_sessions(0);
}

START_TEST(flows_under_one_label_are_shared_evenly)
{
	unsigned count = stress_size(9000, 900000);

	rig_restart(2 * count);
	start_provider_edge();
	rig_commit(PERMIT(
		"blue-vpn",
		"blue-site") "delete security policies from-zone blue-site to-zone blue-vpn\n");
	ck_assert_uint_eq(
		send_flows(CORE, for_tenant("blue", udp("10.1.0.2:1", "10.0.0.2:2")), count, false),
		count);
	ck_assert_uint_eq(send_flows(BLUE, udp("10.0.0.2:2", "10.1.0.2:1"), count, true), count);
	for (unsigned i = 0; i < rig.workers; i++)
		ck_assert_double_eq_tol(worker_counters(pipeline_worker(rig.pipeline, i))->sessions,
		                        (double)count / rig.workers, count * 0.02);
}

START_TEST(the_index_keeps_every_flow_through_growth_and_churn)
{
	start_firewall();
	rig_commit("set security flow drop-flow max-sessions 0\n");
	for (unsigned round = 1; round <= 5; round++) {
		const char *host = kept_printf("10.0.0.%u:1", 1 + round);
		const char *gone = kept_printf("10.0.0.%u:1", 1 + round - MIN(round - 1, 3));

		send_flows(LAN, udp(host, "198.51.100.1:2"), 1500 * round, false);
		rig_wait(40);
		ck_assert_uint_eq(send_flows(WAN, udp("198.51.100.1:2", host), 1600 * round, true),
		                  1500 * round);
		if (round > 3)
			ck_assert_uint_eq(send_flows(WAN, udp("198.51.100.1:2", gone), 1500, true),
			                  0);
	}
}

static uint64_t packets_accounted_for(void)
{
	struct worker_counters counters = rig_counters();
	uint64_t sum = counters.sent + counters.to_host;

	for (enum drop_reason reason = 0; reason < DROP_REASON_COUNT; reason++)
		sum += counters.drops[reason];
	return sum;
}

static void send_damaged(unsigned port, const GByteArray *frame)
{
	uint64_t before = packets_accounted_for(), created = rig_counters().sessions_created;
	uint64_t malformed =
		rig_counters().drops[DROP_BAD_IP_HEADER] + rig_counters().drops[DROP_BAD_TRANSPORT];

	rig_send_frame(port, frame);
	rig_wait(2);
	ck_assert_uint_gt(packets_accounted_for(), before);
	if (rig_counters().drops[DROP_BAD_IP_HEADER] + rig_counters().drops[DROP_BAD_TRANSPORT] >
	    malformed)
		ck_assert_uint_eq(rig_counters().sessions_created, created);
}

/* The IPv4 checksum is mended, or it would be all that these test. */
static void damage_each_byte(const char *unit, unsigned port, const struct sample *sample)
{
	static const uint8_t flips[] = {0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80, 0xff};
	g_autoptr(GByteArray) whole = rig_frame(unit, sample);

	for (unsigned at = 0; at < whole->len; at++) {
		for (unsigned i = 0; i <= G_N_ELEMENTS(flips); i++) {
			g_autoptr(GByteArray) frame = g_byte_array_new_take(
				g_memdup2(whole->data, whole->len), whole->len);
			uint8_t *ip = frame->data + frame->len - sample->size;

			if (i == G_N_ELEMENTS(flips))
				g_byte_array_set_size(frame, at);
			else
				frame->data[at] ^= flips[i];
			if (!is_inet6(sample)) {
				put16(ip + 10, 0);
				put16(ip + 10,
				      ~ones_sum(ip, MIN((ip[0] & 0xfU) * 4, sample->size), 0));
			}
			send_damaged(port, frame);
		}
	}
}

/* The prefixes within 198.51.100.0/24 are a binary tree: 1 is the /24, and 256 + n is host n. */
static const char *prefix_numbered(unsigned node)
{
	unsigned depth = g_bit_storage(node) - 1;

	return kept_printf("198.51.100.%u/%u", (node << (8 - depth)) & 0xff, 24 + depth);
}

START_TEST(flows_follow_the_longest_prefix_through_route_churn)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(6);
	uint8_t gateways[512] = {254}; /* by node, where 0 is the default route */
	const struct sample *flows[32];

	start_firewall();
	for (unsigned i = 0; i < G_N_ELEMENTS(flows); i++)
		flows[i] = udp("10.0.0.2:1024", kept_printf("198.51.100.%u:53", 1 + i * 7));
	for (unsigned round = 0; round < stress_size(200, 5000); round++) {
		unsigned node = g_rand_int_range(random, 1, 2 << g_rand_int_range(random, 0, 9));

		gateways[node] = g_rand_boolean(random) ? g_rand_int_range(random, 100, 110) : 0;
		rig_route("master", prefix_numbered(node), gateways[node] ? WAN : NULL,
		          kept_printf("203.0.113.%u", gateways[node]));
		for (unsigned i = 0; i < G_N_ELEMENTS(flows); i++) {
			for (node = 256 + 1 + i * 7; !gateways[node];)
				node /= 2;
			ck_assert_str_eq(expect_passed(LAN, flows[i], WAN)->neighbour,
			                 kept_printf("203.0.113.%u", gateways[node]));
		}
	}
	ck_assert_uint_eq(rig_counters().sessions_created, G_N_ELEMENTS(flows));
}

START_TEST(every_damaged_packet_is_accounted_for)
{
	struct sample *query = udp("10.0.0.2:1024", "10.1.0.2:53", .size = 64);

	start_provider_edge();
	rig_commit(ALLOW("blue-site", "system-services all") PERMIT(
		"blue-vpn", "blue-site") "set security flow tcp-mss all-tcp mss 1300\n" NAT
	                                 "source pool one address 10.0.0.99/32\n" SOURCE_NAT(
						 "out", "zone blue-site", "zone blue-vpn",
						 "pool one"));
	rig_label(100, CORE, "192.168.0.2", NULL, 0);
	damage_each_byte(BLUE, 0, query);
	damage_each_byte(
		CORE, 3,
		for_tenant("blue", time_exceeded("10.1.0.9", expect_passed(BLUE, query, CORE))));
	damage_each_byte(BLUE, 0, syn("10.0.0.2:1024", "10.1.0.2:80", .mss = 1460, .scale = 7));
	damage_each_byte(BLUE, 0, ping("10.0.0.2:7", "10.0.0.1"));
	damage_each_byte(BLUE, 0, fragment_of(query, 1, 0, 16));
	damage_each_byte(BLUE, 0, with_header(query, IPPROTO_DSTOPTS, "\x01\0\1\4\0\0\0", 8));
	damage_each_byte(CORE, 3, labelled(query, 100, 201));
	damage_each_byte(CORE, 3, labelled(query, 100));
}

static void cut_at_each_byte(const char *unit, unsigned port, const struct sample *sample)
{
	g_autoptr(GByteArray) frame = rig_frame(unit, sample);

	/* The flow is live, so the cut frames meet the short cuts too. */
	for (unsigned round = 0; round < 3 * rig.workers; round++)
		ck_assert_uint_eq(rig_send_frame(port, frame), 1);
	while (frame->len) {
		uint64_t before = packets_accounted_for();

		g_byte_array_set_size(frame, frame->len - 1);
		ck_assert_uint_eq(rig_send_frame(port, frame), 0);
		ck_assert_uint_eq(packets_accounted_for(), before + 1);
	}
}

START_TEST(no_part_of_a_truncated_packet_is_forwarded)
{
	struct sample *query = udp("10.0.0.2:1024", "10.1.0.2:53", .size = 64);

	start_provider_edge();
	cut_at_each_byte(BLUE, 0, query);
	cut_at_each_byte(CORE, 3, for_tenant("blue", reply_to(query)));
	cut_at_each_byte(BLUE, 0, syn("10.0.0.2:1024", "10.1.0.2:80", .mss = 1460));
	cut_at_each_byte(BLUE, 0, ping("10.0.0.2:7", "10.1.0.2"));
}

/* Here the IP header agrees with the cut, so only the transport's own check can object. */
static void cut_transport_header(const struct sample *sample, unsigned header_size)
{
	g_autoptr(GByteArray) frame = rig_frame(LAN, sample);
	unsigned start = frame->len - sample->size, ip_size = is_inet6(sample) ? 40 : 20;
	uint8_t *ip = frame->data + start;

	for (unsigned left = header_size; left--;) {
		uint64_t before = rig_counters().drops[DROP_BAD_TRANSPORT];

		g_byte_array_set_size(frame, start + ip_size + left);
		if (is_inet6(sample)) {
			put16(ip + 4, left);
		} else {
			put16(ip + 2, ip_size + left);
			put16(ip + 10, 0);
			put16(ip + 10, ~ones_sum(ip, ip_size, 0));
		}
		ck_assert_uint_eq(rig_send_frame(0, frame), 0);
		ck_assert_uint_eq(rig_counters().drops[DROP_BAD_TRANSPORT], before + 1);
	}
}

START_TEST(part_of_a_transport_header_is_dropped)
{
	start_firewall();
	cut_transport_header(syn("10.0.0.2:1024", "198.51.100.1:80"), 20);
	cut_transport_header(udp("10.0.0.2:1024", "198.51.100.1:53"), 8);
	cut_transport_header(ping("10.0.0.2:7", "198.51.100.1"), 8);
}

static struct packet *unreadable;

static void hand_off_meanwhile(int signal G_GNUC_UNUSED)
{
	hand_off(pipeline_worker(rig.pipeline, 0), 0, &(struct packet){0}, 1);
	mprotect(unreadable, sizeof *unreadable, PROT_READ);
}

/* A page fault stands in for preemption, once the first has taken its place in the ring. */
START_TEST(a_worker_that_is_preempted_in_a_handoff_holds_up_no_other)
{
	struct worker *worker = pipeline_worker(rig.pipeline, 0);
	struct packet taken[3];

	unreadable = mmap(NULL, sizeof *unreadable, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	sigaction(SIGSEGV,
	          &(struct sigaction){.sa_handler = hand_off_meanwhile, .sa_flags = SA_RESETHAND},
	          NULL);
	hand_off(worker, 0, unreadable, 1);
	ck_assert_uint_eq(
		rte_ring_dequeue_burst_elem(worker->handoffs, taken, sizeof *taken, 3, NULL), 2);
	munmap(unreadable, sizeof *unreadable);
}

int main(void)
{
	return RIG_TESTS(a_table_full_of_syns_spares_what_is_established,
	                 more_syns_than_fit_take_no_more_memory, a_nearly_full_table_ages_early,
	                 mass_expiry_is_spread_over_turns, flows_under_one_label_are_shared_evenly,
	                 the_index_keeps_every_flow_through_growth_and_churn,
	                 flows_follow_the_longest_prefix_through_route_churn,
	                 a_worker_that_is_preempted_in_a_handoff_holds_up_no_other,
	                 every_damaged_packet_is_accounted_for,
	                 no_part_of_a_truncated_packet_is_forwarded,
	                 part_of_a_transport_header_is_dropped);
}
