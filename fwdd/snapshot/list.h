/* The arrays of a snapshot. */
#pragma once

#include <stdbool.h>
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

/* Zones, units, instances or VRF groups, of which only membership is asked. */
typedef LIST(const void *) member_list;

static inline bool members_hold(member_list members, const void *member)
{
	list_foreach(item, members)
		if (*item == member)
			return true;
	return false;
}
