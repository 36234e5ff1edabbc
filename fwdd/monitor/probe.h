/* One running monitor: a ring that workers fill with sightings, and one reader empties.
 *
 * A worker never waits for the reader. What finds no room is counted as lost. */
#pragma once

#include "fwdd/monitor/interest.h"

struct probe;

/* `interest` must last as long as the probe. */
struct probe *probe_new(const struct interest *interest);
void probe_free(struct probe *probe);

const struct interest *probe_interest(const struct probe *probe);

/* For any worker. Keeps the sighting if it is of interest. */
void probe_offer(struct probe *probe, const struct sighting *sighting, const uint8_t *frame);

/* The oldest sighting, with its `kept` bytes. Returns false if there is none. */
bool probe_take(struct probe *probe, struct sighting *sighting, uint8_t frame[PORT_MAX_FRAME]);

/* How many were lost since the last call. */
uint64_t probe_take_losses(struct probe *probe);
