/* Watches the MTUs that the mirror's routes carry, since zebra has no hook for a new one. */
#pragma once

#include "routing/plugin/prelude.h"

#include "lib/frrevent.h"
#include "lib/if.h"

/* `outdated` is called for a VRF when a unit's MTU is no longer what one of its routes was given.
 */
void mtus_start(struct event_loop *loop, void (*outdated)(const struct vrf *vrf));
unsigned mtu_for_route(const struct vrf *vrf, const struct interface *unit);
