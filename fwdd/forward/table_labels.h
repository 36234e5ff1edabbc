/* The table labels that a worker has met lately, to spare it a walk of the label trie.
 *
 * Like rewrites, they are all forgotten when the worker's generation moves on. */
#pragma once

#include "fwdd/packet/labels.h"
#include "fwdd/snapshot/ids.h"

#include <stdbool.h>

#define TABLE_LABEL_PLACES 256

struct table_labels {
	struct {
		uint32_t entry; /* as the bottom of a stack, and so never 0 */
		enum instance_id instance;
	} places[TABLE_LABEL_PLACES];
};

static inline void table_labels_note(struct table_labels *labels, uint32_t label,
                                     enum instance_id instance)
{
	labels->places[label % TABLE_LABEL_PLACES].entry = label << LABEL_SHIFT | LABEL_BOTTOM;
	labels->places[label % TABLE_LABEL_PLACES].instance = instance;
}

/* False unless `entry` is the bottom of its stack, and its label is known. */
static inline bool table_labels_find(const struct table_labels *labels, uint32_t entry,
                                     enum instance_id *instance)
{
	unsigned place = (entry >> LABEL_SHIFT) % TABLE_LABEL_PLACES;

	*instance = labels->places[place].instance;
	return entry & LABEL_BOTTOM &&
	       labels->places[place].entry == (entry & ~(LABEL_CLASS_MASK | LABEL_TTL_MASK));
}
