#include "tests/rig/readings.h"

#include "tests/rig/rig.h"
#include "tests/rig/sample_layout.h"

#include <rte_ether.h>

#define GRE_SIZE 8

static struct sample *in_gre(const struct sample *inner)
{
	unsigned header = header_size_of(inner);
	struct sample *outer =
		gre("192.0.2.1", "192.0.2.2", .size = header + GRE_SIZE + inner->size);

	memcpy(payload_of(outer), (uint8_t[GRE_SIZE]){0x80}, GRE_SIZE);
	memcpy(payload_of(outer) + GRE_SIZE, inner->ip, inner->size);
	return outer;
}

struct reading reading_of(unsigned kind)
{
	bool is_tcp = kind & 1, inet = rig.family == AF_INET;
	uint8_t protocol = is_tcp ? IPPROTO_TCP : IPPROTO_UDP;
	uint8_t tcp_type = inet ? VIRTIO_NET_HDR_GSO_TCPV4 : VIRTIO_NET_HDR_GSO_TCPV6;
	unsigned headers = (inet ? 20 : 40) + (is_tcp ? 20 : 8);
	struct sample *inner =
		sample_new((struct recipe){"10.0.0.2:1", "10.1.0.2:2", protocol,
	                                   .size = headers + READING_DATA, .flags = TH_ACK});

	for (unsigned i = 0; i < READING_DATA; i++)
		inner->ip[headers + i] = i;

	const struct sample *whole = kind & 2 ? in_gre(inner) : inner;
	struct reading reading = {.size = RTE_ETHER_HDR_LEN + whole->size};
	put16(reading.bytes + RTE_ETHER_HDR_LEN - 2,
	      inet ? RTE_ETHER_TYPE_IPV4 : RTE_ETHER_TYPE_IPV6);
	memcpy(reading.bytes + RTE_ETHER_HDR_LEN, whole->ip, whole->size);
	reading.ip = reading.size - inner->size;
	reading.data = reading.ip + headers;
	reading.offload = (struct virtio_net_hdr){
		.flags = VIRTIO_NET_HDR_F_NEEDS_CSUM,
		.gso_type = is_tcp ? tcp_type : VIRTIO_NET_HDR_GSO_UDP_L4,
		.gso_size = READING_SEGMENT,
		.csum_start = reading.ip + header_size_of(inner),
		.csum_offset = checksum_place(protocol),
	};
	return reading;
}
