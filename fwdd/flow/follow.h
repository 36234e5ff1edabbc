/* The stages that take a packet through its session.
 *
 * An established packet costs one probe of the index, one look at its wing, and
 * one header write. Whatever is new, stale or unusual leaves that path by a call. */
#pragma once

#include "fwdd/worker.h"

/* Hashes each key, and prefetches its bucket. */
void hash_flows(struct worker *worker, struct batch *batch);

/* Reads each bucket, and prefetches the wing that it points to. */
void guess_wings(struct worker *worker, struct batch *batch);

/* Checks, translates and sends each packet, in order. */
void follow_wings(struct worker *worker, struct batch *batch);

static inline void note_passage(const struct worker *worker, struct wing *wing, unsigned bytes)
{
	wing->last_seen = worker->now;
	wing->packets++;
	wing->bytes += bytes;
}
