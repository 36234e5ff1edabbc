/* The messages of the spanning tree protocols, to and from their bytes. */
#pragma once

#include "fwdd/snapshot/ethernet.h"

/* A path to the root. Lower is better, member by member. */
struct rstp_vector {
	uint64_t root;
	uint32_t cost;
	uint64_t bridge;
	uint16_t port;
};

enum bpdu_type {
	BPDU_CONFIGURATION = 0x00,
	BPDU_RAPID = 0x02,
	BPDU_CHANGE_NOTICE = 0x80,
};

enum bpdu_flag {
	BPDU_CHANGE = 0x01,
	BPDU_PROPOSAL = 0x02,
	BPDU_ALTERNATE = 0x04,
	BPDU_ROOT = 0x08,
	BPDU_DESIGNATED = 0x0c, /* also the mask of these three */
	BPDU_LEARNING = 0x10,
	BPDU_FORWARDING = 0x20,
	BPDU_AGREEMENT = 0x40,
	BPDU_CHANGE_SEEN = 0x80,
};

struct bpdu {
	enum bpdu_type type;
	uint8_t flags;
	struct rstp_vector vector;
	uint8_t age; /* in bridges from the root */
	struct rstp_times times;
};

#define BPDU_ROOM 39

/* The bytes start with the LLC header. */
bool bpdu_read(const uint8_t *bytes, unsigned size, struct bpdu *bpdu);
unsigned bpdu_write(const struct bpdu *bpdu, uint8_t bytes[BPDU_ROOM]);
