/* The units of gr- and ip-. On the tunnels' virtual port, each has its number for a VLAN id. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define MAX_TUNNELS 256

struct tunnel {
	const struct unit *unit;
	const struct instance *instance; /* of the outer packets */
	uint8_t source[4], destination[4];
	bool gre, keyed;
	uint8_t ttl;
	uint32_t key;
};
