#include "fwdd/packet/tcp_options.h"

#include "fwdd/packet/parse.h"

#include <netinet/tcp.h>

/* The value of the option of this kind and length, or NULL. */
static uint8_t *find_option(const struct packet *packet, uint8_t kind, unsigned wanted_length)
{
	uint8_t *option = packet_transport(packet) + sizeof(struct rte_tcp_hdr);
	const uint8_t *end = packet_transport(packet) + tcp_header_size(packet_tcp(packet));

	for (unsigned length; option < end && (length = option_length(option, end));
	     option += length) {
		if (option[0] == kind && length == wanted_length)
			return option + 2;
	}
	return NULL;
}

uint8_t tcp_window_scale(const struct packet *syn)
{
	const uint8_t *scale = find_option(syn, TCPOPT_WINDOW, TCPOLEN_WINDOW);

	return scale ? RTE_MIN(*scale, TCP_MAX_SCALE) : TCP_NO_SCALE;
}

uint16_t tcp_mss(const struct packet *syn)
{
	const uint8_t *mss = find_option(syn, TCPOPT_MAXSEG, TCPOLEN_MAXSEG);

	return mss ? ntohs(load16(mss)) : 0;
}

static void overwrite(struct packet *syn, uint8_t *at, uint16_t word)
{
	uint16_t change = checksum_fold(checksum_change(load16(at), word));

	/* At an odd offset, it straddles two words of the sum. */
	if ((at - packet_transport(syn)) % 2)
		change = rte_bswap16(change);
	store16(at, word);
	checksum_mend(packet_transport(syn) + offsetof(struct rte_tcp_hdr, cksum), change);
}

void tcp_clamp_mss(struct packet *syn, uint16_t most)
{
	uint8_t *mss = find_option(syn, TCPOPT_MAXSEG, TCPOLEN_MAXSEG);

	if (mss && ntohs(load16(mss)) > most)
		overwrite(syn, mss, htons(most));
}

void tcp_forbid_sack(struct packet *syn)
{
	uint8_t *after = find_option(syn, TCPOPT_SACK_PERMITTED, TCPOLEN_SACK_PERMITTED);

	if (after)
		overwrite(syn, after - TCPOLEN_SACK_PERMITTED, TCPOPT_NOP << 8 | TCPOPT_NOP);
}
