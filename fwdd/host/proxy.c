#include "fwdd/host/proxy.h"

#include "fwdd/forward/transmit.h"
#include "fwdd/packet/address.h"
#include "fwdd/packet/build.h"

#include <netinet/icmp6.h>
#include <rte_arp.h>

/* A lower hop limit shows that a router has forwarded it. */
#define ON_LINK_HOPS 255

struct advertisement {
	uint8_t type, code;
	uint16_t checksum;
	uint32_t flags;
	uint8_t target[16];
	struct nd_opt_hdr option;
	struct rte_ether_addr mac;
};

static const struct unit *proxying_unit(const struct worker *worker, const struct packet *packet,
                                        int family, const void *address)
{
	const struct unit *unit = snapshot_unit(worker->snapshot, ingress_unit(packet->ingress));
	ip_number number = ip_number_of(family, address);

	if (unit && unit->port != PORT_ABSENT)
		list_foreach(range, unit->proxied)
			if (range->family == family && range->first <= number &&
			    number <= range->last)
				return unit;
	return NULL;
}

static const struct rte_ether_addr *mac_of(const struct worker *worker, const struct unit *unit)
{
	return &worker->options.ports->port[unit->port]->mac;
}

/* Sends the `size` bytes at packet->ip back to where the packet came from. */
static void send_back(struct worker *worker, struct packet *packet, const struct unit *unit,
                      uint16_t type, unsigned size)
{
	struct rte_ether_hdr ether = {
		rte_pktmbuf_mtod(packet->mbuf, struct rte_ether_hdr *)->src_addr,
		*mac_of(worker, unit), htons(type)};

	memcpy(packet->ip - sizeof ether, &ether, sizeof ether);
	mbuf_set_data(packet->mbuf, packet->ip - sizeof ether, sizeof ether + size);
	send_host_frame(worker, packet->mbuf, unit);
}

static bool is_request(const struct rte_arp_hdr *arp)
{
	/* One that asks for its own sender is an announcement. */
	return arp->arp_hardware == RTE_BE16(RTE_ARP_HRD_ETHER) &&
	       arp->arp_protocol == RTE_BE16(RTE_ETHER_TYPE_IPV4) &&
	       arp->arp_hlen == RTE_ETHER_ADDR_LEN && arp->arp_plen == sizeof(uint32_t) &&
	       arp->arp_opcode == RTE_BE16(RTE_ARP_OP_REQUEST) &&
	       arp->arp_data.arp_sip != arp->arp_data.arp_tip;
}

bool answer_proxy_arp(struct worker *worker, struct packet *packet)
{
	struct rte_arp_hdr *arp = (struct rte_arp_hdr *)packet->ip;
	struct rte_arp_ipv4 asked = arp->arp_data;
	const struct unit *unit =
		proxying_unit(worker, packet, AF_INET, &(uint32_t){asked.arp_tip});

	if (!unit || !is_request(arp))
		return false;
	arp->arp_opcode = RTE_BE16(RTE_ARP_OP_REPLY);
	arp->arp_data = (struct rte_arp_ipv4){*mac_of(worker, unit), asked.arp_tip, asked.arp_sha,
	                                      asked.arp_sip};
	send_back(worker, packet, unit, RTE_ETHER_TYPE_ARP, sizeof *arp);
	return true;
}

static bool is_solicitation(const struct packet *packet)
{
	const uint8_t *icmp = packet_transport(packet);

	return packet->key.family == AF_INET6 && packet->key.protocol == IPPROTO_ICMPV6 &&
	       !(packet->flags & (PACKET_OPTIONS | PACKET_TRAIN)) &&
	       packet_transport_size(packet) >= sizeof(struct nd_neighbor_solicit) &&
	       icmp[0] == ND_NEIGHBOR_SOLICIT && icmp[1] == 0 && packet->ttl == ON_LINK_HOPS &&
	       address_is_host(AF_INET6, packet_address(packet, SOURCE));
}

bool answer_proxy_ndp(struct worker *worker, struct packet *packet)
{
	if (!is_solicitation(packet))
		return false;

	const uint8_t *target = packet_transport(packet) + offsetof(struct advertisement, target);
	const struct unit *unit = proxying_unit(worker, packet, AF_INET6, target);
	if (!unit || !transport_checksum_holds(packet))
		return false;

	struct advertisement answer = {.type = ND_NEIGHBOR_ADVERT,
	                               .flags = ND_NA_FLAG_ROUTER | ND_NA_FLAG_SOLICITED,
	                               .option = {ND_OPT_TARGET_LINKADDR, 1},
	                               .mac = *mac_of(worker, unit)};
	memcpy(answer.target, target, sizeof answer.target);
	memcpy(packet_address(packet, DESTINATION), packet_address(packet, SOURCE), 16);
	memcpy(packet_address(packet, SOURCE), answer.target, 16);
	memcpy(packet_transport(packet), &answer, sizeof answer);
	packet_ipv6(packet)->payload_len = htons(sizeof answer);
	packet->length = packet->transport + sizeof answer;
	set_transport_checksum(packet);
	send_back(worker, packet, unit, RTE_ETHER_TYPE_IPV6, packet->length);
	return true;
}
