/* The checks that every packet meets, with or without a session. */
#include "fwdd/packet/parse.h"
#include "fwdd/screen/addresses.h"
#include "fwdd/screen/inspection.h"

#define LARGEST_ICMP 1024
#define NETBIOS_SESSION_PORT 139
#define TCP_CLASSIC_FLAGS 0x3f

static void judge_options(struct inspection *inspection)
{
	const struct packet *packet = inspection->packet;
	const uint8_t *option = packet->ip + sizeof(struct rte_ipv4_hdr),
		      *end = packet_transport(packet);

	for (unsigned length; option < end && (length = option_length(option, end));
	     option += length) {
		judge(inspection, SCREEN_LOOSE_SOURCE_ROUTE, *option == IPOPT_LSRR);
		judge(inspection, SCREEN_STRICT_SOURCE_ROUTE, *option == IPOPT_SSRR);
		judge(inspection, SCREEN_RECORD_ROUTE, *option == IPOPT_RR);
		judge(inspection, SCREEN_TIMESTAMP_OPTION, *option == IPOPT_TS);
		judge(inspection, SCREEN_SECURITY_OPTION, *option == IPOPT_SEC);
		judge(inspection, SCREEN_STREAM_OPTION, *option == IPOPT_SATID);
	}
}

static bool starts_with_syn(const struct packet *fragment, const struct fragment_place *place)
{
	return fragment->key.protocol == IPPROTO_TCP && place->offset == 0 &&
	       packet_transport_size(fragment) > offsetof(struct rte_tcp_hdr, tcp_flags) &&
	       packet_tcp(fragment)->tcp_flags & RTE_TCP_SYN_FLAG;
}

static void judge_fragment(struct inspection *inspection)
{
	const struct packet *fragment = inspection->packet;
	struct fragment_place place = parse_fragment(fragment);
	bool icmp = key_is_icmp(&fragment->key);

	judge(inspection, SCREEN_PING_DEATH, icmp && place.oversized);
	judge(inspection, SCREEN_ICMP_FRAGMENT, icmp);
	judge(inspection, SCREEN_ICMP_LARGE, icmp && place.headers + place.end > LARGEST_ICMP);
	judge(inspection, SCREEN_SYN_FRAGMENT, starts_with_syn(fragment, &place));
	judge(inspection, SCREEN_BLOCK_FRAGMENT, true);
}

bool screen_header(struct worker *worker, const struct packet *packet)
{
	struct inspection inspection;
	if (!inspection_begin(&inspection, worker, packet))
		return true;

	judge(&inspection, SCREEN_BAD_OPTION, packet->flags & PACKET_BAD_OPTION);
	judge(&inspection, SCREEN_SOURCE_ROUTE, packet->flags & PACKET_SOURCE_ROUTED);
	if (packet->key.family == AF_INET)
		judge_options(&inspection);
	if (packet->flags & PACKET_FRAGMENT)
		judge_fragment(&inspection);
	judge(&inspection, SCREEN_ICMP_LARGE,
	      packet->flags & PACKET_ICMP && packet->length > LARGEST_ICMP);
	return inspection_end(&inspection);
}

void screen_note_overlap(struct worker *worker, const struct packet *fragment)
{
	struct inspection inspection;

	if (inspection_begin(&inspection, worker, fragment))
		judge(&inspection, SCREEN_TEAR_DROP, true);
}

static void judge_tcp(struct inspection *inspection)
{
	const struct flow_key *key = &inspection->packet->key;
	unsigned flags = packet_tcp(inspection->packet)->tcp_flags & TCP_CLASSIC_FLAGS;
	bool syn = flags & RTE_TCP_SYN_FLAG, fin = flags & RTE_TCP_FIN_FLAG;

	judge(inspection, SCREEN_SYN_FIN, syn && fin);
	judge(inspection, SCREEN_FIN_NO_ACK, fin && !(flags & RTE_TCP_ACK_FLAG));
	judge(inspection, SCREEN_TCP_NO_FLAG, !flags);
	judge(inspection, SCREEN_WINNUKE,
	      flags & RTE_TCP_URG_FLAG && key_port(key, DESTINATION) == NETBIOS_SESSION_PORT);
	judge(inspection, SCREEN_LAND, syn && is_to_itself(key));
}

static bool screen_packet(struct worker *worker, const struct packet *packet)
{
	struct inspection inspection;

	/* A fragment returns as part of its datagram, and a claimed packet has been here. */
	if (packet->flags & (PACKET_FRAGMENT | PACKET_CLAIMED) ||
	    !inspection_begin(&inspection, worker, packet))
		return true;
	if (packet->flags & PACKET_ICMP)
		judge_rate(&inspection, SCREEN_ICMP_FLOOD, BY_DESTINATION);
	else if (packet->key.protocol == IPPROTO_UDP)
		judge_rate(&inspection, SCREEN_UDP_FLOOD, BY_DESTINATION);
	else if (packet->key.protocol == IPPROTO_TCP)
		judge_tcp(&inspection);
	else
		judge(&inspection, SCREEN_UNKNOWN_PROTOCOL,
		      packet->key.protocol >= FIRST_UNKNOWN_PROTOCOL);
	return inspection_end(&inspection);
}

void screen_batch(struct worker *worker, struct batch *batch)
{
	struct packet *kept = batch->packets;

	batch_foreach(packet, batch)
		if (screen_packet(worker, packet))
			*kept++ = *packet;
	batch->count = kept - batch->packets;
}
