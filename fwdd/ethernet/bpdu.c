#include "fwdd/ethernet/bpdu.h"

#include <rte_byteorder.h>
#include <stddef.h>
#include <string.h>

/* LLC's addresses and control byte, and the protocol's number. */
static const uint8_t preamble[] = {0x42, 0x42, 0x03, 0x00, 0x00};

#define RAPID_VERSION 2

struct seconds {
	uint8_t whole, fraction;
};

struct layout {
	uint8_t preamble[sizeof(preamble)];
	uint8_t version, type, flags;
	rte_be64_t root;
	rte_be32_t cost;
	rte_be64_t bridge;
	rte_be16_t port;
	struct seconds age, max_age, hello_time, forward_delay;
	uint8_t version_1_length;
} __rte_packed;

/* 0 for an unknown type. */
static unsigned size_of(enum bpdu_type type)
{
	return type == BPDU_RAPID           ? sizeof(struct layout)
	       : type == BPDU_CONFIGURATION ? offsetof(struct layout, version_1_length)
	       : type == BPDU_CHANGE_NOTICE ? offsetof(struct layout, flags)
	                                    : 0;
}

bool bpdu_read(const uint8_t *bytes, unsigned size, struct bpdu *bpdu)
{
	struct layout wire = {0};

	memcpy(&wire, bytes, RTE_MIN(size, sizeof(wire)));
	if (memcmp(wire.preamble, preamble, sizeof(preamble)) != 0 || !size_of(wire.type) ||
	    size < size_of(wire.type))
		return false;
	*bpdu = (struct bpdu){
		.type = wire.type,
		.flags = wire.flags,
		.vector = {rte_be_to_cpu_64(wire.root), rte_be_to_cpu_32(wire.cost),
	                   rte_be_to_cpu_64(wire.bridge), rte_be_to_cpu_16(wire.port)},
		.age = wire.age.whole,
		.times = {wire.max_age.whole, wire.hello_time.whole ?: 1, wire.forward_delay.whole},
	};
	/* The older protocol has two flags, and only its designated ports speak. */
	if (wire.type == BPDU_CONFIGURATION)
		bpdu->flags = (wire.flags & (BPDU_CHANGE | BPDU_CHANGE_SEEN)) | BPDU_DESIGNATED;
	return true;
}

unsigned bpdu_write(const struct bpdu *bpdu, uint8_t bytes[BPDU_ROOM])
{
	bool rapid = bpdu->type == BPDU_RAPID;
	struct layout wire = {
		.version = rapid ? RAPID_VERSION : 0,
		.type = bpdu->type,
		.flags = bpdu->flags & (rapid ? ~BPDU_CHANGE_SEEN : BPDU_CHANGE | BPDU_CHANGE_SEEN),
		.root = rte_cpu_to_be_64(bpdu->vector.root),
		.cost = rte_cpu_to_be_32(bpdu->vector.cost),
		.bridge = rte_cpu_to_be_64(bpdu->vector.bridge),
		.port = rte_cpu_to_be_16(bpdu->vector.port),
		.age = {bpdu->age},
		.max_age = {bpdu->times.max_age},
		.hello_time = {bpdu->times.hello_time},
		.forward_delay = {bpdu->times.forward_delay},
	};

	memcpy(wire.preamble, preamble, sizeof(preamble));
	memcpy(bytes, &wire, BPDU_ROOM);
	return size_of(bpdu->type);
}
