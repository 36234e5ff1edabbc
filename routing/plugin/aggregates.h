/* Aggregate routes: each is in zebra's table while a longer route within it is active.
 *
 *   [no] savin aggregate VRF PREFIX <reject|discard> PREFERENCE */
#pragma once

#include "routing/plugin/rib.h"

void aggregates_start(struct event_loop *loop);
void aggregates_note_change(const struct vrf *vrf, const struct prefix *prefix);
