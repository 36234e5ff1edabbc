/* MPLS label stack entries, as numbers in host order. */
#pragma once

#include "fwdd/packet/bytes.h"

#include <arpa/inet.h>

#define MAX_LABELS 16
#define LABEL_SIZE 4

#define LABEL_IPV4_EXPLICIT_NULL 0
#define LABEL_IPV6_EXPLICIT_NULL 2

#define LABEL_SHIFT 12
#define LABEL_CLASS_MASK 0xe00
#define LABEL_BOTTOM 0x100
#define LABEL_TTL_MASK 0xff

static inline uint32_t label_entry(const uint8_t *at)
{
	return ntohl(load32(at));
}

/* How many entries there are down to the bottom one, or 0 if it is not within bounds. */
static inline unsigned label_stack_depth(const uint8_t *stack, unsigned size)
{
	for (unsigned depth = 1; depth <= MAX_LABELS && depth * LABEL_SIZE <= size; depth++) {
		if (label_entry(stack + (depth - 1) * LABEL_SIZE) & LABEL_BOTTOM)
			return depth;
	}
	return 0;
}
