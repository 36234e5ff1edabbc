/* Fitting a plan's ports and units to the machine's slots. */
#pragma once

#include "fwdd/snapshot/snapshot.h"

/* A bundle keeps the slot that it has in `previous`, which may be NULL. */
void place_ports_and_units(struct snapshot *snapshot, const struct chassis *chassis,
                           const struct snapshot *previous);
void placement_free(struct snapshot *snapshot);
