/* The server of FWDD_SOCKET. */
#pragma once

#include "fwdd/control/request.h"

/* Takes over `listener`, and accepts from the main loop. */
void server_start(struct forwarder *forwarder, int listener);
