/* What a monitor keeps of one packet. It holds copies, so it outlives any snapshot. */
#pragma once

#include "fwdd/packet/drop.h"
#include "fwdd/packet/labels.h"
#include "fwdd/packet/parse.h"

#include <rte_arp.h>

#define SIGHTING_NAME_SIZE 64

struct sighting {
	int64_t time_us;
	bool outgoing;
	uint16_t port;
	char unit[SIGHTING_NAME_SIZE], zone[SIGHTING_NAME_SIZE]; /* empty if there is none */

	enum drop_reason reason;         /* if it was dropped */
	char policy[SIGHTING_NAME_SIZE]; /* if that dropped it */
	const char *screen_check;        /* the same; its statement, which is a constant */

	uint16_t size;                 /* of the frame */
	uint16_t kept;                 /* how many of its bytes come with the sighting */
	struct rte_ether_addr macs[2]; /* by enum end */
	uint16_t vlan_id;
	uint16_t ether_type;  /* after any tag; 0 if no Ethernet header was read */
	uint16_t header_size; /* with the tag and the labels */
	unsigned label_count;
	uint32_t labels[MAX_LABELS];

	struct flow_key key; /* its family is 0 if there is no IP header */
	enum drop_reason damage;
	uint8_t ttl;
	uint32_t ip_id;
	bool is_fragment;
	uint32_t fragment_offset;
	uint16_t payload_size;
	/* The start of what follows the IP headers, or the ARP message. */
	union {
		struct rte_tcp_hdr tcp;
		struct rte_arp_hdr arp;
		uint8_t bytes[sizeof(struct rte_arp_hdr)];
	} payload;
};

/* These fill in what the bytes say, and take any bytes. The sighting must be zeroed. */
void sight_frame(struct sighting *sighting, uint8_t *frame, unsigned size);
void sight_ip(struct sighting *sighting, uint8_t *ip, unsigned size);
