/* What a packet socket reads, made into the frames that would have been on a wire. */
#include "fwdd/port/offload.h"
#include "tests/rig/sample_layout.h"
#include "tests/rig/wire.h"

#define LINK_SIZE 14
#define GRE_SIZE 8
#define SEGMENT 100
#define DATA_SIZE 250

struct reading {
	struct virtio_net_hdr offload;
	uint8_t bytes[512];
	unsigned size;
	unsigned ip, data; /* offsets of the innermost packet, and of its data */
};

static struct sample *in_gre(const struct sample *inner)
{
	unsigned header = header_size_of(inner);
	struct sample *outer =
		gre("192.0.2.1", "192.0.2.2", .size = header + GRE_SIZE + inner->size);

	memcpy(payload_of(outer), (uint8_t[GRE_SIZE]){0x80}, GRE_SIZE);
	memcpy(payload_of(outer) + GRE_SIZE, inner->ip, inner->size);
	return outer;
}

/* `kind` chooses TCP or UDP, and whether it is in a tunnel. */
#define KINDS 4
static struct reading reading_of(unsigned kind)
{
	bool is_tcp = kind & 1, inet = rig.family == AF_INET;
	uint8_t protocol = is_tcp ? IPPROTO_TCP : IPPROTO_UDP;
	uint8_t tcp_type = inet ? VIRTIO_NET_HDR_GSO_TCPV4 : VIRTIO_NET_HDR_GSO_TCPV6;
	unsigned headers = (inet ? 20 : 40) + (is_tcp ? 20 : 8);
	struct sample *inner =
		sample_new((struct recipe){"10.0.0.2:1", "10.1.0.2:2", protocol,
	                                   .size = headers + DATA_SIZE, .flags = TH_ACK});

	for (unsigned i = 0; i < DATA_SIZE; i++)
		inner->ip[headers + i] = i;

	const struct sample *whole = kind & 2 ? in_gre(inner) : inner;
	struct reading reading = {.size = LINK_SIZE + whole->size};
	put16(reading.bytes + LINK_SIZE - 2, inet ? RTE_ETHER_TYPE_IPV4 : RTE_ETHER_TYPE_IPV6);
	memcpy(reading.bytes + LINK_SIZE, whole->ip, whole->size);
	reading.ip = reading.size - inner->size;
	reading.data = reading.ip + headers;
	reading.offload = (struct virtio_net_hdr){
		.flags = VIRTIO_NET_HDR_F_NEEDS_CSUM,
		.gso_type = is_tcp ? tcp_type : VIRTIO_NET_HDR_GSO_UDP_L4,
		.gso_size = SEGMENT,
		.csum_start = reading.ip + header_size_of(inner),
		.csum_offset = checksum_place(protocol),
	};
	return reading;
}

static void check_segment(const struct reading *reading, const uint8_t *frame, unsigned skipped)
{
	unsigned count = MIN(SEGMENT, DATA_SIZE - skipped), size = reading->data + count;
	struct sample *outer = sample_of_bytes(frame + LINK_SIZE, size - LINK_SIZE);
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
	for (unsigned kind = 0; kind < KINDS; kind++) {
		struct reading reading = reading_of(kind);
		struct offloaded packet = {reading.offload, {0}, reading.bytes, reading.size};

		ck_assert(offload_start(&packet));
		for (unsigned skipped = 0; skipped < DATA_SIZE; skipped += SEGMENT) {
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
	for (unsigned kind = 0; kind < 2 * KINDS; kind++) {
		struct reading reading = reading_of(kind % KINDS);

		if (kind >= KINDS)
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
