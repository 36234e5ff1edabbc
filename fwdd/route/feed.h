/* The reader of what the zebra plugin sends. It runs on the control thread.
 *
 * Routes outlive the connection, so traffic goes on while FRR restarts. Those
 * that the next connection does not repeat go at its FEED_END. */
#pragma once

#include "fwdd/route/rib.h"

/* Takes over `listener`. A new connection replaces the one before it. */
void feed_start(struct rib *rib, int listener);

/* Gives the RIB each whole record at the start of `bytes`. Returns how many bytes
 * that was, or -1 on meeting one that is malformed. */
ssize_t feed_consume(struct rib *rib, const uint8_t *bytes, size_t size);
