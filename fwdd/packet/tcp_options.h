/* The options of a TCP SYN. */
#pragma once

#include "fwdd/packet/packet.h"

#define TCP_MAX_SCALE 14
#define TCP_NO_SCALE 0xff

/* The window scale that it offers, or TCP_NO_SCALE. */
uint8_t tcp_window_scale(const struct packet *syn);

/* The maximum segment size that it offers, or 0. */
uint16_t tcp_mss(const struct packet *syn);

/* Lowers its maximum segment size to `most`. */
void tcp_clamp_mss(struct packet *syn, uint16_t most);

/* Takes out its offer of selective acknowledgements. */
void tcp_forbid_sack(struct packet *syn);
