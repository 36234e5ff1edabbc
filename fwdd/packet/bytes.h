/* Words at any alignment, in the order in which they lie in memory. */
#pragma once

#include <stdint.h>
#include <string.h>

static inline uint16_t load16(const void *from)
{
	uint16_t word;
	memcpy(&word, from, sizeof(word));
	return word;
}

static inline uint32_t load32(const void *from)
{
	uint32_t word;
	memcpy(&word, from, sizeof(word));
	return word;
}

static inline uint64_t load64(const void *from)
{
	uint64_t word;
	memcpy(&word, from, sizeof(word));
	return word;
}

static inline void store16(void *to, uint16_t word)
{
	memcpy(to, &word, sizeof(word));
}

static inline void store32(void *to, uint32_t word)
{
	memcpy(to, &word, sizeof(word));
}
