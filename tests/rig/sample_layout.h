/* Where things are in a sample's bytes. */
#pragma once

#include "tests/rig/sample.h"

static inline uint16_t get16(const uint8_t *at)
{
	return at[0] << 8 | at[1];
}

static inline uint32_t get32(const uint8_t *at)
{
	return (uint32_t)get16(at) << 16 | get16(at + 2);
}

static inline void put16(uint8_t *at, uint16_t number)
{
	at[0] = number >> 8;
	at[1] = number;
}

static inline void put32(uint8_t *at, uint32_t number)
{
	put16(at, number >> 16);
	put16(at + 2, number);
}

static inline bool is_inet6(const struct sample *sample)
{
	return sample->ip[0] >> 4 == 6;
}

/* `end` is 0 for the source and 1 for the destination. */
static inline uint8_t *address_in(const struct sample *sample, unsigned end)
{
	return is_inet6(sample) ? sample->ip + 8 + 16 * end : sample->ip + 12 + 4 * end;
}

uint8_t protocol_of(const struct sample *sample);
unsigned fragment_offset_of(const struct sample *sample);
bool has_more_fragments(const struct sample *sample);

uint16_t ones_sum(const uint8_t *bytes, unsigned size, uint32_t sum);
uint16_t transport_sum(const struct sample *sample);
/* The offset of the protocol's checksum, or 0. */
unsigned checksum_place(uint8_t protocol);
