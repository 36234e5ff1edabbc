/* What the probes of `monitor` see. */
#include "fwdd/monitor/watch.h"
#include "tests/rig/networks.h"

#include <pcap/pcap.h>

#define QUERY udp("10.0.0.2:1024", "10.1.0.2:53")
#define ANY_PORTS .ports = {ALL_PORTS, ALL_PORTS}

static struct sighting seen;
static uint8_t seen_frame[PORT_MAX_FRAME];

static struct probe *start_probe(const struct interest *interest)
{
	struct probe *probe = probe_new(interest);

	for (unsigned i = 0; i < rig.workers; i++)
		ck_assert(worker_add_probe(pipeline_worker(rig.pipeline, i), probe));
	return probe;
}

static bool take(struct probe *probe)
{
	return probe_take(probe, &seen, seen_frame);
}

/* Returns how many sightings were left. */
static unsigned stop_probe(struct probe *probe)
{
	unsigned left = 0;

	for (unsigned i = 0; i < rig.workers; i++)
		worker_remove_probe(pipeline_worker(rig.pipeline, i), probe);
	while (take(probe))
		left++;
	probe_free(probe);
	return left;
}

START_TEST(a_frame_is_seen_as_it_arrives_and_as_it_leaves)
{
	start_provider_edge();

	struct interest everything = {ANY_PORTS, .kept = PORT_MAX_FRAME};
	struct interest red = {ANY_PORTS, .unit = RED};
	struct probe *probe = start_probe(&everything), *other = start_probe(&red);
	g_autoptr(GByteArray) frame = rig_frame(BLUE, QUERY);

	expect_passed(BLUE, QUERY, CORE);
	ck_assert(take(probe) && !seen.outgoing && seen.vlan_id == 10);
	ck_assert_str_eq(seen.unit, BLUE);
	ck_assert_uint_eq(seen.kept, frame->len);
	ck_assert_mem_eq(seen_frame, frame->data, frame->len);
	ck_assert(take(probe) && seen.outgoing && seen.label_count == 2 && seen.labels[1] == 201);
	ck_assert_uint_eq(key_port(&seen.key, DESTINATION), 53);
	ck_assert_uint_eq(stop_probe(probe), 0);
	ck_assert_uint_eq(stop_probe(other), 0);
}

static unsigned count_matches(const char *expression, bool reads_tags)
{
	pcap_t *pcap = pcap_open_dead(DLT_EN10MB, UINT16_MAX);
	struct bpf_program program;

	ck_assert_int_eq(pcap_compile(pcap, &program, expression, true, 0), 0);
	ck_assert(filter_is_sound(program.bf_insns, program.bf_len));

	struct interest interest = {ANY_PORTS, .filter = program.bf_insns,
	                            .filter_reads_tags = reads_tags};
	struct probe *probe = start_probe(&interest);
	expect_passed(BLUE, QUERY, CORE);

	unsigned count = stop_probe(probe);
	pcap_freecode(&program);
	pcap_close(pcap);
	return count;
}

START_TEST(a_filter_sees_through_tags_and_labels_unless_it_names_them)
{
	start_provider_edge();
	ck_assert_uint_eq(count_matches("udp dst port 53", false), 2);
	ck_assert_uint_eq(count_matches("not port 53", false), 0);
	ck_assert_uint_eq(count_matches("vlan 100 and mpls 100 and mpls 201", true), 1);
}

START_TEST(a_drop_is_seen_with_its_zone_and_policy)
{
	struct interest drops = {ANY_PORTS, .drops = true, .zone = "red-vpn"};

	start_provider_edge();
	rig_commit(POLICY("global", "rest", "any", "any", "any", "deny"));

	struct probe *probe = start_probe(&drops);
	expect_passed(BLUE, QUERY, CORE);
	expect_dropped(CORE, for_tenant("blue", udp("10.1.0.2:1", "10.0.0.2:2")), DROP_POLICY_DENY);
	/* The second is dropped by the session that remembers the first. */
	for (unsigned i = 0; i < 2; i++) {
		expect_dropped(CORE, for_tenant("red", reply_to(QUERY)), DROP_POLICY_DENY);
		ck_assert(take(probe) && seen.reason == DROP_POLICY_DENY);
		ck_assert_str_eq(seen.policy, "rest");
		ck_assert_str_eq(seen.unit, CORE);
	}
	ck_assert_uint_eq(stop_probe(probe), 0);
}

START_TEST(a_drop_by_a_screen_names_the_check)
{
	struct interest drops = {ANY_PORTS, .drops = true};

	start_firewall();
	rig_commit("set security screen ids-option guard tcp land\n"
	           "set security screen ids-option guard ip spoofing\n"
	           "set security zones security-zone lan screen guard\n");

	struct probe *probe = start_probe(&drops);
	expect_dropped(LAN, syn("10.0.0.2:80", "10.0.0.2:80"), DROP_SCREEN);
	ck_assert(take(probe));
	ck_assert_str_eq(seen.screen_check, "tcp land");
	expect_dropped(LAN, syn("198.51.100.7:1", "198.51.100.1:80"), DROP_SCREEN);
	ck_assert(take(probe));
	ck_assert_str_eq(seen.screen_check, "ip spoofing");
	ck_assert_uint_eq(stop_probe(probe), 0);
}

START_TEST(fragments_that_time_out_are_seen_with_their_addresses)
{
	struct sample *whole = udp("10.0.0.2:1024", "10.1.0.2:53", .size = 3000);
	struct interest drops = {ANY_PORTS, .drops = true,
	                         .prefixes = {sample_address("10.0.0.2")}};

	start_provider_edge();

	struct probe *probe = start_probe(&drops);
	rig_send(BLUE, fragment_of(whole, 7, 0, 800));
	rig_send(BLUE, fragment_of(whole, 7, 1600, 2400));
	rig_wait(3);
	ck_assert(take(probe) && seen.reason == DROP_FRAGMENT_TIMEOUT && seen.ip_id == 7);
	ck_assert_uint_eq(key_port(&seen.key, DESTINATION), 53);
	ck_assert(take(probe) && seen.fragment_offset == 1600);
	ck_assert_uint_eq(stop_probe(probe), 0);
}

START_TEST(a_frame_cut_at_any_byte_is_seen_and_so_is_its_drop)
{
	start_provider_edge();

	struct interest frames = {ANY_PORTS, .kept = 20}, drops = {ANY_PORTS, .drops = true};
	struct probe *probes[] = {start_probe(&frames), start_probe(&drops)};
	g_autoptr(GByteArray) frame =
		rig_frame(CORE, for_tenant("red", syn("10.1.0.2:1", "10.0.0.2:2", .mss = 1460)));
	unsigned count = frame->len;

	for (unsigned size = count; size > 0; size--)
		rig_send_frame(3, g_byte_array_set_size(frame, size));
	ck_assert_uint_eq(stop_probe(probes[0]), count);
	ck_assert_uint_eq(stop_probe(probes[1]), count);
}

START_TEST(a_full_probe_loses_sightings_and_no_packets)
{
	struct interest everything = {ANY_PORTS, .kept = PORT_MAX_FRAME};
	struct sample *large = udp("10.0.0.2:1024", "10.1.0.2:53", .size = 1400);

	start_provider_edge();

	struct probe *probe = start_probe(&everything);
	for (unsigned i = 0; i < 2000; i++)
		ck_assert_uint_eq(rig_send(BLUE, large), 1);

	uint64_t lost = probe_take_losses(probe);
	ck_assert_uint_gt(lost, 0);
	ck_assert_uint_eq(stop_probe(probe) + lost, 4000);
}

int main(void)
{
	return RIG_TESTS(a_frame_is_seen_as_it_arrives_and_as_it_leaves,
	                 a_filter_sees_through_tags_and_labels_unless_it_names_them,
	                 a_drop_is_seen_with_its_zone_and_policy,
	                 a_drop_by_a_screen_names_the_check,
	                 fragments_that_time_out_are_seen_with_their_addresses,
	                 a_frame_cut_at_any_byte_is_seen_and_so_is_its_drop,
	                 a_full_probe_loses_sightings_and_no_packets);
}
