/* A plan: the bytes that carry a snapshot from mgmtd to fwdd.
 *
 * It is the snapshot's own memory, with each pointer turned into an offset, so
 * the structures are declared once and loading is a copy. That ties a plan to
 * the build that made it, which is enough: no plan outlives a run of the router.
 *
 *     struct plan_header | the image, a struct snapshot first | a bit for each word of it */
#pragma once

#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#include <xxhash.h>

#define PLAN_ALIGNMENT 16

struct plan_header {
	uint64_t image_size; /* a multiple of PLAN_ALIGNMENT */
	uint64_t checksum;   /* of all that follows */
};

/* The size of the bitmap that says which words of an image are pointers. */
static inline size_t plan_bitmap_size(size_t image_size)
{
	return (image_size / sizeof(uintptr_t) + CHAR_BIT - 1) / CHAR_BIT;
}

/* Adds `distance` to each pointer of an image. */
static inline void plan_relocate(void *image, size_t size, const uint8_t *bitmap,
                                 uintptr_t distance)
{
	uintptr_t *words = image;

	for (size_t i = 0; i < size / sizeof(*words); i++)
		if (bitmap[i / CHAR_BIT] & 1U << i % CHAR_BIT)
			words[i] += distance;
}
