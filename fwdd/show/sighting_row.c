#include "fwdd/show/sighting_row.h"

#include "fwdd/packet/icmp.h"
#include "fwdd/show/words.h"

#include <netinet/icmp6.h>
#include <netinet/ip_icmp.h>

#define put_printf(row, element, ...) json_object_set_new(row, element, json_sprintf(__VA_ARGS__))

/* A long name may have been cut within a character. */
static void put_name(json_t *row, const char *element, const char *name)
{
	g_autofree char *valid = g_utf8_make_valid(name, -1);

	put_text(row, element, *name ? valid : NULL);
}

static void put_time(json_t *row, int64_t time_us)
{
	g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc_usec(time_us);
	g_autofree char *text = g_date_time_format(time, "%T.%f");

	put_text(row, "time", text);
	put_number(row, "unix-microseconds", time_us);
}

static void put_link(json_t *row, const struct sighting *sighting)
{
	static const char *const elements[] = {"source-mac", "destination-mac"};

	put_number(row, "frame-length", sighting->size);
	for (enum end end = SOURCE; end <= DESTINATION; end++)
		put_printf(row, elements[end], "%02x:%02x:%02x:%02x:%02x:%02x",
		           RTE_ETHER_ADDR_BYTES(&sighting->macs[end]));
	if (sighting->vlan_id)
		put_number(row, "vlan-id", sighting->vlan_id);
	put_printf(row, "ether-type", "0x%04x", sighting->ether_type);
	for (unsigned i = 0; i < sighting->label_count; i++) {
		g_autofree char *label = g_strdup_printf("%u", sighting->labels[i]);

		put_another(row, "label", label);
	}
}

static void put_arp(json_t *row, const struct rte_arp_hdr *arp)
{
	struct ip_text sender = ip_address_text(AF_INET, &(uint32_t){arp->arp_data.arp_sip});
	struct ip_text target = ip_address_text(AF_INET, &(uint32_t){arp->arp_data.arp_tip});

	if (arp->arp_opcode == htons(RTE_ARP_OP_REQUEST))
		put_printf(row, "summary", "ARP, who-has %s tell %s", target.text, sender.text);
	else
		put_printf(row, "summary", "ARP, %s is-at %02x:%02x:%02x:%02x:%02x:%02x",
		           sender.text, RTE_ETHER_ADDR_BYTES(&arp->arp_data.arp_sha));
}

static char *tcp_summary(const struct rte_tcp_hdr *tcp, unsigned size)
{
	static const char letters[] = "FSRP.UEW";
	GString *text = g_string_new("Flags [");

	for (unsigned bit = 0; letters[bit]; bit++)
		if (tcp->tcp_flags & 1 << bit)
			g_string_append_c(text, letters[bit]);
	g_string_append_printf(text, "], seq %u", ntohl(tcp->sent_seq));
	if (tcp->tcp_flags & RTE_TCP_ACK_FLAG)
		g_string_append_printf(text, ", ack %u", ntohl(tcp->recv_ack));
	g_string_append_printf(text, ", win %u, length %u", ntohs(tcp->rx_win),
	                       size - MIN(size, tcp_header_size(tcp)));
	return g_string_free(text, false);
}

static char *icmp_summary(int family, const uint8_t *bytes)
{
	static const char *const inet[UINT8_MAX + 1] = {
		[ICMP_ECHO] = "echo request",
		[ICMP_ECHOREPLY] = "echo reply",
		[ICMP_DEST_UNREACH] = "unreachable",
		[ICMP_TIME_EXCEEDED] = "time exceeded",
	};
	static const char *const inet6[UINT8_MAX + 1] = {
		[ICMP6_ECHO_REQUEST] = "echo request",
		[ICMP6_ECHO_REPLY] = "echo reply",
		[ICMP6_DST_UNREACH] = "unreachable",
		[ICMP6_PACKET_TOO_BIG] = "packet too big",
		[ICMP6_TIME_EXCEEDED] = "time exceeded",
		[ND_ROUTER_SOLICIT] = "router solicitation",
		[ND_ROUTER_ADVERT] = "router advertisement",
		[ND_NEIGHBOR_SOLICIT] = "neighbor solicitation",
		[ND_NEIGHBOR_ADVERT] = "neighbor advertisement",
	};
	struct icmp_header icmp;

	memcpy(&icmp, bytes, sizeof(icmp));

	const char *name = (family == AF_INET ? inet : inet6)[icmp.type];
	enum icmp_role role = icmp_meaning(family, icmp.type).role;
	if (!name)
		return g_strdup_printf("ICMP type %u, code %u", icmp.type, icmp.code);
	if (role == ICMP_ROLE_QUERY || role == ICMP_ROLE_REPLY)
		return g_strdup_printf("ICMP %s, id %u, seq %u", name, ntohs(icmp.identifier),
		                       ntohs(icmp.sequence));
	return g_strdup_printf("ICMP %s, code %u", name, icmp.code);
}

static char *ip_summary(const struct sighting *sighting)
{
	const struct flow_key *key = &sighting->key;
	struct words protocol = protocol_words(key->protocol);

	if (sighting->damage != DROP_NONE)
		return g_strdup(drop_meaning(sighting->damage));
	if (sighting->is_fragment)
		return g_strdup_printf("%s, fragment at %u, length %u", protocol.text,
		                       sighting->fragment_offset, sighting->payload_size);
	if (key->protocol == IPPROTO_TCP)
		return tcp_summary(&sighting->payload.tcp, sighting->payload_size);
	if (key->protocol == IPPROTO_UDP)
		return g_strdup_printf("UDP, length %zu",
		                       sighting->payload_size - sizeof(struct rte_udp_hdr));
	if (key_is_icmp(key))
		return icmp_summary(key->family, sighting->payload.bytes);
	return g_strdup_printf("protocol %s, length %u", protocol.text, sighting->payload_size);
}

static void put_ip(json_t *row, const struct sighting *sighting)
{
	static const char *const addresses[] = {"source-address", "destination-address"};
	static const char *const ports[] = {"source-port", "destination-port"};
	const struct flow_key *key = &sighting->key;
	g_autofree char *summary = ip_summary(sighting);

	for (enum end end = SOURCE; end <= DESTINATION; end++) {
		put_text(row, addresses[end],
		         ip_address_text(key->family, key_address(key, end)).text);
		if (key_has_ports(key) && !sighting->fragment_offset && !sighting->damage)
			put_number(row, ports[end], key_port(key, end));
	}
	put_text(row, "protocol", protocol_words(key->protocol).text);
	put_number(row, "ttl", sighting->ttl);
	put_number(row, "ip-id", sighting->ip_id);
	put_text(row, "summary", summary);
}

static void put_frame(json_t *row, const uint8_t *frame, unsigned size)
{
	static const char digits[] = "0123456789abcdef";
	g_autofree char *text = g_malloc0(2 * size + 1);

	for (unsigned i = 0; i < size; i++) {
		text[2 * i] = digits[frame[i] >> 4];
		text[2 * i + 1] = digits[frame[i] & 0xf];
	}
	put_text(row, "frame", text);
}

json_t *sighting_row(const struct sighting *sighting, const uint8_t *frame, const char *port)
{
	json_t *row = json_object();

	put_time(row, sighting->time_us);
	put_text(row, "direction", sighting->outgoing ? "Out" : "In");
	put_text(row, "interface-name", *sighting->unit ? sighting->unit : port);
	put_name(row, "zone-name", sighting->zone);
	if (sighting->size)
		put_link(row, sighting);

	if (sighting->key.family)
		put_ip(row, sighting);
	else if (sighting->ether_type == RTE_ETHER_TYPE_ARP)
		put_arp(row, &sighting->payload.arp);
	else
		put_printf(row, "summary", "ethertype 0x%04x, length %u", sighting->ether_type,
		           sighting->size);

	if (sighting->reason != DROP_NONE) {
		put_text(row, "drop-reason", drop_name(sighting->reason));
		put_text(row, "drop-meaning", drop_meaning(sighting->reason));
		put_name(row, "policy-name", sighting->policy);
		put_text(row, "screen-check", sighting->screen_check);
	}
	if (sighting->kept)
		put_frame(row, frame, sighting->kept);
	return row;
}
