/* Writing new addresses and ports into a packet, and mending every checksum over them.
 *
 * A translation is given as the key of the replies that it is to draw: the packet
 * leaves from that key's destination, for its source. */
#pragma once

#include "fwdd/packet/checksum.h"
#include "fwdd/packet/packet.h"

/* Any packet, with the rest of its train. */
void translate_any(struct packet *packet, const struct flow_key *reply);

/* An ICMP error that travels as packets with its key do, and the packet that it quotes. */
void translate_error(struct packet *error, const struct flow_key *reply);

static inline void mend_udp_checksum(uint8_t *checksum, uint16_t change)
{
	/* A zero means "none", so it stays zero, and nothing else becomes it. */
	if (!load16(checksum))
		return;
	checksum_mend_folded(checksum, change);
	if (!load16(checksum))
		store16(checksum, 0xffff);
}

/* The translation of an IPv4 TCP or UDP flow, worked out once. */
struct translation {
	uint8_t addresses[8];
	uint32_t ports;
	uint16_t ip_change, transport_change;
};

static inline bool is_plain_translation(const struct flow_key *key)
{
	return key->family == AF_INET && key_has_ports(key);
}

static inline struct translation translation_of(const struct flow_key *key,
                                                const struct flow_key *reply)
{
	struct flow_key from = *key, to = key_reversed(reply);
	uint64_t change = checksum_replace(from.addresses, to.addresses, 8);
	struct translation translation = {.ports = load32(to.ports),
	                                  .ip_change = checksum_fold(change)};

	memcpy(translation.addresses, to.addresses, sizeof(translation.addresses));
	translation.transport_change =
		checksum_fold(change + checksum_change(load32(from.ports), translation.ports));
	return translation;
}

/* For a packet with no flag but PACKET_SYN. */
static inline void translate_plain(struct packet *packet, const struct translation *translation)
{
	uint8_t *ip = packet->ip, *transport = packet_transport(packet);
	bool tcp = packet->key.protocol == IPPROTO_TCP;

	memcpy(ip + offsetof(struct rte_ipv4_hdr, src_addr), translation->addresses, 8);
	store32(transport, translation->ports);
	checksum_mend_folded(ip + offsetof(struct rte_ipv4_hdr, hdr_checksum),
	                     translation->ip_change);
	if (tcp)
		checksum_mend_folded(transport + offsetof(struct rte_tcp_hdr, cksum),
		                     translation->transport_change);
	else
		mend_udp_checksum(transport + offsetof(struct rte_udp_hdr, dgram_cksum),
		                  translation->transport_change);
}

static inline void translate(struct packet *packet, const struct flow_key *reply)
{
	if (unlikely(packet->flags & ~PACKET_SYN || !is_plain_translation(&packet->key))) {
		translate_any(packet, reply);
		return;
	}

	struct translation translation = translation_of(&packet->key, reply);
	translate_plain(packet, &translation);
}
