/* The fragments of one datagram, travelling together. See PACKET_TRAIN. */
#pragma once

#include "fwdd/packet/packet.h"

/* Unhooks the first fragment, which the caller must have copied, and makes the
 * packet stand for the next. Returns false if there is none. */
bool train_advance(struct packet *packet);

/* Unhooks the first fragment, which is an untagged frame, and returns the next
 * with a copy of its Ethernet header, or NULL. */
struct rte_mbuf *train_advance_frame(struct rte_mbuf *frame);

/* The IP length of the longest fragment, or of the packet if it is no train. */
unsigned train_longest(const struct packet *head);
