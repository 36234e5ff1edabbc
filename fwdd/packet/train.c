#include "fwdd/packet/train.h"

static struct rte_mbuf *unhook(struct rte_mbuf *mbuf)
{
	struct rte_mbuf *next = mbuf->next;

	mbuf->next = NULL;
	return next;
}

bool train_advance(struct packet *packet)
{
	struct rte_mbuf *next = unhook(packet->mbuf);

	if (!next)
		return false;
	packet->mbuf = next;
	packet->ip = rte_pktmbuf_mtod(next, uint8_t *);
	packet->length = next->data_len;
	return true;
}

struct rte_mbuf *train_advance_frame(struct rte_mbuf *frame)
{
	struct rte_mbuf *next = unhook(frame);

	if (next) {
		uint8_t *start = rte_pktmbuf_mtod(next, uint8_t *) - RTE_ETHER_HDR_LEN;
		memcpy(start, rte_pktmbuf_mtod(frame, uint8_t *), RTE_ETHER_HDR_LEN);
		mbuf_set_data(next, start, next->data_len + RTE_ETHER_HDR_LEN);
	}
	return next;
}

unsigned train_longest(const struct packet *head)
{
	unsigned longest = head->length;

	for (const struct rte_mbuf *mbuf = head->mbuf->next; mbuf; mbuf = mbuf->next)
		longest = RTE_MAX(longest, mbuf->data_len);
	return longest;
}
