/* LLDP (IEEE 802.1AB): telling each link who we are, and keeping what its neighbours say. */
#pragma once

#include <stdint.h>

struct worker;

#define LLDP_NEIGHBOURS 4 /* on one port */
#define LLDP_TEXT_SIZE 64

/* Its texts are printable ASCII, and cut to fit. */
struct lldp_neighbour {
	uint64_t until; /* in milliseconds */
	char chassis_id[LLDP_TEXT_SIZE], port_id[LLDP_TEXT_SIZE];
	char port_description[LLDP_TEXT_SIZE], system_name[LLDP_TEXT_SIZE];
};

struct lldp_port {
	uint64_t due;
	struct lldp_neighbour neighbours[LLDP_NEIGHBOURS];
};

void lldp_receive(struct worker *worker, unsigned device, const uint8_t *bytes, unsigned size);
void lldp_tick(struct worker *worker);
