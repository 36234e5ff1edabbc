/* Choosing the root, and the role of each port, from what the ports have heard. */
#pragma once

#include "fwdd/ethernet/rstp.h"

#define BRIDGE_PRIORITY_SHIFT 48
#define PORT_NUMBER_MASK 0xfff

/* Negative if `a` is the better. */
int vector_compare(const struct rstp_vector *a, const struct rstp_vector *b);

/* Whatever their priorities. */
static inline bool is_same_bridge(uint64_t a, uint64_t b)
{
	return (a ^ b) << (64 - BRIDGE_PRIORITY_SHIFT) == 0;
}

/* What this bridge offers on the port. */
struct bpdu rstp_offer(const struct rstp *rstp, const struct rstp_port *port);

/* A port whose role changes is left discarding, unless it has become the root port. */
void rstp_choose_roles(struct rstp *rstp, const struct ethernet_options *options, port_set running,
                       uint64_t now_ms);
