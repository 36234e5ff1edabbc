/* One route of the mirror, as a netlink message. */
#pragma once

#include "routing/plugin/rib.h"

#define KERNEL_ROUTE_MAX_SIZE 256

/* Writes the request that makes Linux agree with zebra about `key`. Returns its size. */
size_t kernel_route_request(void *buffer, struct vrf *vrf, const struct feed_record *key);

/* Whether a route that Linux lists belongs to the mirror; if so, its destination. */
bool kernel_route_is_ours(const struct nlmsghdr *message, struct prefix *destination);
