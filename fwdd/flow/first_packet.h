/* A packet that belongs to no session: deciding on it, and acting on the decision. */
#pragma once

#include "fwdd/worker.h"

/* Returns the current forward wing of the session that it has opened, for the
 * packet to follow. With NULL, the packet has been dropped or sent. */
struct wing *admit_first_packet(struct worker *worker, struct packet *packet);
