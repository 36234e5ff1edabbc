/* What a packet socket reads, made into the frames that would have been on a wire. */
#include "fwdd/port/offload.h"
#include "tests/rig/readings.h"
#include "tests/rig/sample_layout.h"
#include "tests/rig/wire.h"

static void check_segment(const struct reading *reading, const uint8_t *frame, unsigned skipped)
{
	unsigned count = MIN(READING_SEGMENT, READING_DATA - skipped), size = reading->data + count;
	struct sample *outer = sample_of_bytes(frame + RTE_ETHER_HDR_LEN, size - RTE_ETHER_HDR_LEN);
	struct sample *inner = sample_of_bytes(frame + reading->ip, size - reading->ip);

	ck_assert(g_str_has_suffix(describe(inner), " 10.0.0.2:1 > 10.1.0.2:2"));
	ck_assert_mem_eq(frame + reading->data, reading->bytes + reading->data + skipped, count);
	if (protocol_of(inner) == IPPROTO_TCP)
		ck_assert_uint_eq(get32(payload_of(inner) + 4), skipped);
	if (protocol_of(outer) != IPPROTO_GRE)
		return;
	ck_assert(g_str_has_suffix(describe(outer), " 192.0.2.1 > 192.0.2.2"));
	ck_assert_uint_eq(ones_sum(payload_of(outer), outer->size - header_size_of(outer), 0),
	                  0xffff);
}

START_TEST(each_segment_has_its_share_of_the_data_and_sound_headers)
{
	for (unsigned kind = 0; kind < READING_KINDS; kind++) {
		struct reading reading = reading_of(kind);
		struct offloaded packet = {reading.offload, {0}, reading.bytes, reading.size};

		ck_assert(offload_start(&packet));
		for (unsigned skipped = 0; skipped < READING_DATA; skipped += READING_SEGMENT) {
			struct rte_mbuf *frame = offload_next(&packet, &wire.pools);

			check_segment(&reading, rte_pktmbuf_mtod(frame, uint8_t *), skipped);
			rte_pktmbuf_free(frame);
		}
		ck_assert(offload_done(&packet));
	}
}

/* The sanitizer guards the end of the copy, and a pattern guards what follows each frame. */
static void finish_or_refuse(const struct reading *reading)
{
	g_autofree uint8_t *copy = g_memdup2(reading->bytes, reading->size);
	struct offloaded packet = {reading->offload, {0}, copy, reading->size};

	for (bool sound = offload_start(&packet); sound && !offload_done(&packet);) {
		struct rte_mbuf *next = frame_new(&wire.pools, 0);
		uint8_t *start = rte_pktmbuf_mtod(next, uint8_t *);
		uint8_t pattern[2 * sizeof reading->bytes];

		memset(pattern, 0xa5, sizeof pattern);
		memcpy(start, pattern, sizeof pattern);
		rte_pktmbuf_free(next);

		struct rte_mbuf *frame = offload_next(&packet, &wire.pools);
		if (frame != next || frame->data_len > reading->size ||
		    memcmp(start + frame->data_len, pattern, sizeof reading->bytes) != 0)
			ck_abort_msg("a frame is overrun");
		rte_pktmbuf_free(frame);
	}
}

static void vary(struct reading *reading, uint8_t *bytes, unsigned count)
{
	for (uint8_t *byte = bytes; byte < bytes + count; byte++)
		for (unsigned step = 0; step <= UINT8_MAX; step++, ++*byte)
			finish_or_refuse(reading);
}

START_TEST(no_damage_to_a_header_leads_outside_the_packet)
{
	for (unsigned kind = 0; kind < 2 * READING_KINDS; kind++) {
		struct reading reading = reading_of(kind % READING_KINDS);

		if (kind >= READING_KINDS)
			reading.offload.gso_type = VIRTIO_NET_HDR_GSO_NONE;
		vary(&reading, (uint8_t *)&reading.offload, sizeof reading.offload);
		vary(&reading, reading.bytes, reading.data);
		for (; reading.size; reading.size--)
			finish_or_refuse(&reading);
	}
}

int main(void)
{
	return RIG_TESTS(each_segment_has_its_share_of_the_data_and_sound_headers,
	                 no_damage_to_a_header_leads_outside_the_packet);
}
