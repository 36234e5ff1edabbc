/* One packet that a monitor has seen, as <packet>. */
#pragma once

#include "fwdd/monitor/sighting.h"
#include "fwdd/show/row.h"

/* `port` names where it was seen if it has no unit, and may be NULL. */
json_t *sighting_row(const struct sighting *sighting, const uint8_t *frame, const char *port);
