#include "fwdd/packet/parse.h"

#include "fwdd/packet/icmp.h"

#include <netinet/ip6.h>

#define MAX_EXTENSION_HEADERS 8
#define LEAST_EXTENSION_SIZE 8
#define LEAST_QUOTED_TRANSPORT 8

static enum drop_reason parse_unless_fragment(struct packet *packet)
{
	if (!(packet->flags & PACKET_FRAGMENT))
		return parse_transport(packet);
	memset(packet->key.ports, 0, sizeof(packet->key.ports));
	return DROP_NONE;
}

static unsigned flags_of_options(const uint8_t *option, const uint8_t *end)
{
	unsigned flags = option < end ? PACKET_OPTIONS : 0;

	for (unsigned length; option < end; option += length) {
		if (!(length = option_length(option, end)))
			return flags | PACKET_BAD_OPTION;
		if (option[0] == IPOPT_LSRR || option[0] == IPOPT_SSRR)
			flags |= PACKET_SOURCE_ROUTED;
	}
	return flags;
}

static bool skip_ipv4_options(struct packet *packet)
{
	const struct rte_ipv4_hdr *ip = packet_ipv4(packet);

	packet->transport = rte_ipv4_hdr_len(ip);
	if (ip->version != 4 || packet->transport < sizeof(*ip) ||
	    packet->transport > packet->length)
		return false;
	packet->flags |= flags_of_options(packet->ip + sizeof(*ip), packet_transport(packet));
	if (ipv4_is_fragment(ip))
		packet->flags |= PACKET_FRAGMENT;
	return true;
}

enum drop_reason parse_ipv4_extras(struct packet *packet)
{
	if (!skip_ipv4_options(packet))
		return DROP_BAD_IP_HEADER;
	if (!checksum_of_header_holds(packet->ip, packet->transport))
		return DROP_BAD_CHECKSUM;
	return parse_unless_fragment(packet);
}

/* AH and ESP are protocols in their own right to a policy, so the walk ends at them. */
static bool is_extension(uint8_t protocol)
{
	return protocol == IPPROTO_HOPOPTS || protocol == IPPROTO_ROUTING ||
	       protocol == IPPROTO_FRAGMENT || protocol == IPPROTO_DSTOPTS;
}

/* Notes what the next extension header says, and returns its size, or 0 if it may not be here. */
static unsigned read_extension(struct packet *packet)
{
	const uint8_t *header = packet_transport(packet);

	switch (packet->key.protocol) {
	case IPPROTO_HOPOPTS:
		if (packet->transport != sizeof(struct rte_ipv6_hdr))
			return 0;
		break;
	case IPPROTO_ROUTING:
		if (header[offsetof(struct ip6_rthdr, ip6r_segleft)])
			packet->flags |= PACKET_SOURCE_ROUTED;
		break;
	case IPPROTO_FRAGMENT:
		if (packet->fragment_header)
			return 0;
		packet->fragment_header = packet->transport;
		if (parse_fragment(packet).offset || !parse_fragment(packet).last)
			packet->flags |= PACKET_FRAGMENT;
		return sizeof(struct ip6_frag);
	default:
		break;
	}
	return (header[offsetof(struct ip6_ext, ip6e_len)] + 1) * 8;
}

static bool skip_extensions(struct packet *packet)
{
	for (unsigned count = 0; is_extension(packet->key.protocol); count++) {
		unsigned room = packet_transport_size(packet);
		if (count == MAX_EXTENSION_HEADERS || room < LEAST_EXTENSION_SIZE)
			return false;

		unsigned size = read_extension(packet);
		if (!size || size > room)
			return false;
		packet->flags |= PACKET_OPTIONS;
		packet->key.protocol = packet_transport(packet)[0];
		packet->transport += size;
		if (packet->fragment_header && parse_fragment(packet).offset)
			break;
	}
	return true;
}

/* Returns the length that the header states. */
static unsigned read_ipv6_header(struct packet *packet)
{
	const struct rte_ipv6_hdr *ip = packet_ipv6(packet);

	packet->key.family = AF_INET6;
	packet->key.protocol = ip->proto;
	memcpy(packet->key.addresses, packet_address(packet, SOURCE), 32);
	packet->transport = sizeof(*ip);
	packet->fragment_header = 0;
	packet->ttl = ip->hop_limits;
	return sizeof(*ip) + ntohs(ip->payload_len);
}

/* Whether the linker would inline it depends on how many callers it has elsewhere. */
__rte_noinline enum drop_reason parse_ipv6(struct packet *packet, unsigned size)
{
	if (size < sizeof(struct rte_ipv6_hdr) || packet->ip[0] >> 4 != 6)
		return DROP_BAD_IP_HEADER;

	unsigned length = read_ipv6_header(packet);
	packet->length = length;
	if (length > size || !skip_extensions(packet))
		return DROP_BAD_IP_HEADER;
	return parse_unless_fragment(packet);
}

enum drop_reason parse_icmp(struct packet *packet)
{
	const struct icmp_header *icmp = (const void *)packet_transport(packet);
	uint16_t *ports = packet->key.ports;

	if (packet_transport_size(packet) < sizeof(*icmp))
		return DROP_BAD_TRANSPORT;

	struct icmp_meaning meaning = icmp_meaning(packet->key.family, icmp->type);
	enum end asker = meaning.role == ICMP_ROLE_REPLY ? DESTINATION : SOURCE;
	if (meaning.role == ICMP_ROLE_QUERY || meaning.role == ICMP_ROLE_REPLY) {
		ports[asker] = icmp->identifier;
		ports[other_end(asker)] = htons(meaning.query_type << 8);
	} else {
		ports[DESTINATION] = htons(icmp->type << 8 | icmp->code);
	}
	packet->flags |= PACKET_ICMP | (meaning.role == ICMP_ROLE_REPLY ? PACKET_ICMP_REPLY : 0) |
	                 (meaning.role == ICMP_ROLE_ERROR ? PACKET_ICMP_ERROR : 0);
	return DROP_NONE;
}

static bool parse_quoted_ip(struct packet *quoted, int family, unsigned size)
{
	if (family == AF_INET ? size < sizeof(struct rte_ipv4_hdr)
	                      : size < sizeof(struct rte_ipv6_hdr))
		return false;
	if (family == AF_INET)
		read_ipv4_header(quoted);
	else
		read_ipv6_header(quoted);
	quoted->length = size;
	return family == AF_INET ? skip_ipv4_options(quoted) : skip_extensions(quoted);
}

bool parse_quoted(const struct packet *error, struct packet *quoted)
{
	*quoted = (struct packet){
		.ip = packet_transport(error) + sizeof(struct icmp_header),
		.key.instance = error->key.instance,
	};
	if (!parse_quoted_ip(quoted, error->key.family,
	                     packet_transport_size(error) - sizeof(struct icmp_header)) ||
	    (quoted->flags & PACKET_FRAGMENT && parse_fragment(quoted).offset))
		return false;
	if (key_is_icmp(&quoted->key))
		return parse_icmp(quoted) == DROP_NONE && !(quoted->flags & PACKET_ICMP_ERROR);
	if (!key_has_ports(&quoted->key))
		return true;
	if (packet_transport_size(quoted) < LEAST_QUOTED_TRANSPORT)
		return false;
	memcpy(quoted->key.ports, packet_transport(quoted), sizeof(quoted->key.ports));
	return true;
}

struct fragment_place parse_fragment(const struct packet *packet)
{
	struct fragment_place place;
	unsigned longest = UINT16_MAX;

	if (packet->key.family == AF_INET) {
		unsigned field = ntohs(packet_ipv4(packet)->fragment_offset);
		place.id = packet_ipv4(packet)->packet_id;
		place.offset = (field & RTE_IPV4_HDR_OFFSET_MASK) * RTE_IPV4_HDR_OFFSET_UNITS;
		place.last = !(field & RTE_IPV4_HDR_MF_FLAG);
		place.headers = packet->transport;
	} else {
		struct ip6_frag header;
		memcpy(&header, packet->ip + packet->fragment_header, sizeof(header));
		place.id = header.ip6f_ident;
		place.offset = ntohs(header.ip6f_offlg & IP6F_OFF_MASK);
		place.last = !(header.ip6f_offlg & IP6F_MORE_FRAG);
		place.headers = packet->fragment_header + sizeof(header);
		/* The length of the whole packet counts neither of these. */
		longest += sizeof(struct rte_ipv6_hdr) + sizeof(header);
	}
	place.end = place.offset + packet->length - place.headers;
	place.oversized = place.headers + place.end > longest;
	return place;
}
