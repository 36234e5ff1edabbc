/* The labels that lead into a VRF's tables. */
#pragma once

#include <stdint.h>

/* Well above the labels that FRR hands out for LDP. */
#define FIRST_TABLE_LABEL 1000000
#define TABLE_LABELS 48000

/* FRR will not give one label to both families. */
static inline uint32_t inet6_table_label(uint32_t table_label)
{
	return table_label - TABLE_LABELS;
}
