/* The sending end of common/route_feed.h.
 *
 * It connects and replays by itself, and never blocks zebra. */
#pragma once

#include "routing/plugin/rib.h"

struct feed;

struct feed *feed_new(struct event_loop *loop);
void feed_note_change(const struct feed_record *key, void *context);

/* Lets fwdd drop what an earlier zebra told it and this one has not. */
void feed_end_hold(struct feed *feed);
