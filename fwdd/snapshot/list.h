/* The arrays of a snapshot. */
#pragma once

#include <stdint.h>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define LIST(type)                                                                                 \
	struct {                                                                                   \
		type *items;                                                                       \
		uint32_t count;                                                                    \
	}

/* Runs the next statement with `item` pointing to each element. */
#define list_foreach(item, list)                                                                   \
	for (typeof(*(list).items) *item = (list).items;                                           \
	     item && item < (list).items + (list).count; item++)
// NOLINTEND(bugprone-macro-parentheses)
