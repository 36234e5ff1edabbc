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

static inline void mend_udp_checksum(uint8_t *checksum, uint64_t change)
{
	/* A zero means "none", so it stays zero, and nothing else becomes it. */
	if (!load16(checksum))
		return;
	checksum_mend(checksum, change);
	if (!load16(checksum))
		store16(checksum, 0xffff);
}

static inline void translate(struct packet *packet, const struct flow_key *reply)
{
	if (unlikely(packet->flags & ~PACKET_SYN || packet->key.family != AF_INET ||
	             !key_has_ports(&packet->key))) {
		translate_any(packet, reply);
		return;
	}

	uint8_t *transport = packet_transport(packet);
	uint16_t ports[2] = {reply->ports[DESTINATION], reply->ports[SOURCE]};
	uint64_t change =
		checksum_replace(packet_address(packet, SOURCE), reply->addresses + 4, 4) +
		checksum_replace(packet_address(packet, DESTINATION), reply->addresses, 4);

	checksum_mend(packet->ip + offsetof(struct rte_ipv4_hdr, hdr_checksum), change);
	change += checksum_replace(transport, (const uint8_t *)ports, sizeof(ports));
	if (packet->key.protocol == IPPROTO_TCP)
		checksum_mend(transport + offsetof(struct rte_tcp_hdr, cksum), change);
	else
		mend_udp_checksum(transport + offsetof(struct rte_udp_hdr, dgram_cksum), change);
}
