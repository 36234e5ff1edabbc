/* The live state of ports: data ports from fwdd, fxp0 and lo0 from Linux. */
#pragma once

#include "common/channel.h"
#include "network/network.h"

/* Returns an object with a row of fwdd's `ports` request for each port that is
 * present, by name. While fwdd is down, no data port is. */
json_t *port_states(const struct network *network);
