/* LACP (IEEE 802.1AX), which decides the members of a bundle that carry frames.
 *
 * All the members in use lead to one partner, which has said that it knows them
 * for ours. Without LACP, every member that is up is in use. */
#pragma once

#include <rte_byteorder.h>
#include <stdbool.h>
#include <stdint.h>

struct worker;

enum lacp_state {
	LACP_ACTIVITY = 1 << 0,
	LACP_SHORT_TIMEOUT = 1 << 1,
	LACP_AGGREGATION = 1 << 2,
	LACP_SYNCHRONIZATION = 1 << 3,
	LACP_COLLECTING = 1 << 4,
	LACP_DISTRIBUTING = 1 << 5,
	LACP_DEFAULTED = 1 << 6,
	LACP_EXPIRED = 1 << 7,
};

/* One end of a link, as a message describes it. */
struct lacp_end {
	rte_be16_t system_priority;
	uint8_t system[6];
	rte_be16_t key, port_priority, port;
	uint8_t state;
} __rte_packed;

struct lacp_port {
	struct lacp_end actor, partner;
	struct lacp_end echo;   /* the actor, as the partner has it */
	uint64_t partner_until; /* 0 if there is no partner */
	uint64_t sent_at;
	bool news;
};

void lacp_receive(struct worker *worker, unsigned device, const uint8_t *bytes, unsigned size);
void lacp_tick(struct worker *worker);
