/* What a packet socket reads, through the code that finishes a NIC's work on it. */
#include "fwdd/port/offload.h"
#include "tests/fuzz/fuzz.h"
#include "tests/rig/heap_buffers.h"
#include "tests/rig/readings.h"
#include "tests/rig/wire.h"

#define GROWTH 256
#define MOST_FRAMES 16

/* The packet follows this. */
struct head {
	struct virtio_net_hdr offload;
	uint8_t tagged;
	uint8_t growth; /* of zeros at its end */
};

static void seed_reading(const struct reading *reading)
{
	g_autoptr(GByteArray) seed = g_byte_array_new();
	struct head head = {reading->offload};

	g_byte_array_append(seed, (const void *)&head, sizeof head);
	g_byte_array_append(seed, reading->bytes, reading->size);
	seed_add(seed->data, seed->len);
}

void fuzz_start(void)
{
	wire_start();
	take_buffers_from_heap(&wire.pools);
	for (unsigned six = 0; six < 2; six++) {
		rig.family = six ? AF_INET6 : AF_INET;
		samples_start(rig.family);
		for (unsigned kind = 0; kind < READING_KINDS; kind++) {
			struct reading reading = reading_of(kind);

			seed_reading(&reading);
			reading.offload.gso_type = VIRTIO_NET_HDR_GSO_NONE;
			seed_reading(&reading);
		}
		samples_end();
	}
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
	struct head head;

	if (size <= sizeof head)
		return;
	memcpy(&head, bytes, sizeof head);

	unsigned length = size - sizeof head + head.growth * GROWTH;
	g_autofree uint8_t *read = g_malloc0(length);
	struct offloaded packet = {head.offload, {head.tagged}, read, length};

	memcpy(read, bytes + sizeof head, size - sizeof head);
	if (!offload_start(&packet))
		return;
	for (unsigned i = 0; i < MOST_FRAMES && !offload_done(&packet); i++) {
		struct rte_mbuf *frame = offload_next(&packet, &wire.pools);

		expect(frame->data_len >= RTE_ETHER_HDR_LEN && frame->data_len <= PORT_MAX_FRAME,
		       "a frame has %u bytes", frame->data_len);
		rte_pktmbuf_free(frame);
	}
}
