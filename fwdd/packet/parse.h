/* From bytes to a struct packet.
 *
 * Whatever parses may be trusted from then on: every header that a later stage
 * reads lies within the packet. Plain IPv4 TCP and UDP are parsed inline. */
#pragma once

#include "fwdd/packet/checksum.h"
#include "fwdd/packet/drop.h"
#include "fwdd/packet/packet.h"

#include <tmmintrin.h>

enum drop_reason parse_ipv4_extras(struct packet *packet);
enum drop_reason parse_ipv6(struct packet *packet, unsigned size);
enum drop_reason parse_icmp(struct packet *packet);

/* Parses the packet that an ICMP error quotes, which may be cut short after the
 * first eight bytes of its transport header. */
bool parse_quoted(const struct packet *error, struct packet *quoted);

static inline enum drop_reason parse_tcp(struct packet *packet)
{
	const struct rte_tcp_hdr *tcp = packet_tcp(packet);
	unsigned size = packet_transport_size(packet);

	if (unlikely(size < sizeof(*tcp) || tcp_header_size(tcp) < sizeof(*tcp) ||
	             tcp_header_size(tcp) > size))
		return DROP_BAD_TRANSPORT;
	if (tcp->tcp_flags & RTE_TCP_SYN_FLAG)
		packet->flags |= PACKET_SYN;
	memcpy(packet->key.ports, tcp, sizeof(packet->key.ports));
	return DROP_NONE;
}

static inline enum drop_reason parse_udp(struct packet *packet)
{
	const struct rte_udp_hdr *udp = (const void *)packet_transport(packet);
	unsigned size = packet_transport_size(packet);

	if (unlikely(size < sizeof(*udp) || ntohs(udp->dgram_len) < sizeof(*udp) ||
	             ntohs(udp->dgram_len) > size + packet->train_bytes))
		return DROP_BAD_TRANSPORT;
	memcpy(packet->key.ports, udp, sizeof(packet->key.ports));
	return DROP_NONE;
}

/* Fills in the key's ports. */
static inline enum drop_reason parse_transport(struct packet *packet)
{
	if (packet->key.protocol == IPPROTO_TCP)
		return parse_tcp(packet);
	if (packet->key.protocol == IPPROTO_UDP)
		return parse_udp(packet);
	memset(packet->key.ports, 0, sizeof(packet->key.ports));
	return key_is_icmp(&packet->key) ? parse_icmp(packet) : DROP_NONE;
}

static inline void read_ipv4_header(struct packet *packet)
{
	const struct rte_ipv4_hdr *ip = packet_ipv4(packet);

	packet->key.family = AF_INET;
	packet->key.protocol = ip->next_proto_id;
	memcpy(packet->key.addresses, packet_address(packet, SOURCE), 8);
	packet->length = ntohs(ip->total_length);
	packet->transport = sizeof(*ip);
	packet->ttl = ip->time_to_live;
}

static inline bool ipv4_is_fragment(const struct rte_ipv4_hdr *ip)
{
	return ip->fragment_offset & RTE_BE16(RTE_IPV4_HDR_MF_FLAG | RTE_IPV4_HDR_OFFSET_MASK);
}

static inline enum drop_reason parse_ipv4(struct packet *packet, unsigned size)
{
	const struct rte_ipv4_hdr *ip = packet_ipv4(packet);

	if (unlikely(size < sizeof(*ip)))
		return DROP_BAD_IP_HEADER;
	read_ipv4_header(packet);
	if (unlikely(packet->length > size || packet->length < sizeof(*ip)))
		return DROP_BAD_IP_HEADER;
	if (unlikely(ip->version_ihl != RTE_IPV4_VHL_DEF || ipv4_is_fragment(ip)))
		return parse_ipv4_extras(packet);
	if (unlikely(!checksum_of_header_holds(packet->ip, sizeof(*ip))))
		return DROP_BAD_CHECKSUM;
	return parse_transport(packet);
}

/* The protocol, addresses and ports of a packet with no options lie within 16 bytes. */
static inline void key_from_header(struct flow_key *key, const struct rte_ipv4_hdr *ip,
                                   enum instance_id instance)
{
	const __m128i places =
		_mm_setr_epi8(12, 13, 14, 15, -1, -1, 1, -1, 4, 5, 6, 7, 8, 9, 10, 11);
	__m128i bytes = _mm_shuffle_epi8(_mm_loadu_si128((const void *)&ip->time_to_live), places);

	bytes |= _mm_setr_epi8(0, 0, 0, 0, 0, 0, 0, AF_INET, 0, 0, 0, 0, 0, 0, 0, 0);
	_mm_storeu_si128((__m128i *)key, _mm_insert_epi16(bytes, instance, 2));
}

/* For sound IPv4 TCP and UDP with no options, this fills in all that parse_ip() would, and
 * the instance. */
static __rte_always_inline bool parse_usual(struct packet *packet, uint8_t *start, int size,
                                            enum instance_id instance)
{
	const struct rte_ipv4_hdr *ip = (const void *)start;
	const uint8_t *transport = start + sizeof(*ip);
	int length = ntohs(ip->total_length), payload = length - (int)sizeof(*ip), claimed;
	uint8_t protocol = ip->next_proto_id, ttl = ip->time_to_live;
	uint16_t flags = 0;

	if (unlikely(ip->version_ihl != RTE_IPV4_VHL_DEF || ipv4_is_fragment(ip) || length > size ||
	             !checksum_of_short_header_holds(start)))
		return false;
	if (protocol == IPPROTO_UDP) {
		claimed = ntohs(((const struct rte_udp_hdr *)transport)->dgram_len);
		if (unlikely(claimed < (int)sizeof(struct rte_udp_hdr)))
			return false;
	} else if (protocol == IPPROTO_TCP) {
		const struct rte_tcp_hdr *tcp = (const void *)transport;
		claimed = tcp_header_size(tcp);
		if (unlikely(claimed < (int)sizeof(*tcp)))
			return false;
		flags = tcp->tcp_flags & RTE_TCP_SYN_FLAG ? PACKET_SYN : 0;
	} else {
		return false;
	}
	if (unlikely(claimed > payload))
		return false;
	key_from_header(&packet->key, ip, instance);
	packet->ip = start;
	packet->length = length;
	packet->transport = sizeof(*ip);
	packet->fragment_header = packet->train_bytes = 0;
	packet->flags = flags;
	packet->ttl = ttl;
	return true;
}

/* Parses up to `size` bytes at packet->ip. Sets all of the key but its
 * instance, and adds to the flags. */
static inline enum drop_reason parse_ip(struct packet *packet, int family, unsigned size)
{
	packet->train_bytes = 0;
	return family == AF_INET ? parse_ipv4(packet, size) : parse_ipv6(packet, size);
}

/* For bytes that nothing else gives a family. Any other version then fails to parse. */
static inline int family_by_version(const uint8_t *ip, unsigned size)
{
	return size && ip[0] >> 4 == 6 ? AF_INET6 : AF_INET;
}

/* Where a fragment belongs in its datagram. */
struct fragment_place {
	uint32_t id;
	uint32_t offset, end; /* within the payload */
	uint16_t headers;     /* the bytes before this fragment's share of it */
	bool last;
	bool oversized; /* its datagram would be too long for an IP header to state */
};

struct fragment_place parse_fragment(const struct packet *packet);

/* The length of the IPv4 or TCP option at `option`, or 0 if it is malformed. */
static inline unsigned option_length(const uint8_t *option, const uint8_t *end)
{
	if (option[0] == IPOPT_EOL)
		return end - option;
	if (option[0] == IPOPT_NOP)
		return 1;
	return end - option >= 2 && option[1] >= 2 && option[1] <= end - option ? option[1] : 0;
}
