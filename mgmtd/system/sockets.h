/* Sockets inside a routing instance, which only the root helper can open. */
#pragma once

#include "common/netlink.h"
#include "network/network.h"

/* `kind` is "icmp", "icmp6", "tcp", "tcp6" or "netlink"; mgmtd can only read through the last.
 * Returns a descriptor, or -1. */
int instance_socket(const struct network_instance *instance, const char *kind, GError **error);

netlink_t *instance_netlink(const struct network_instance *instance, GError **error);
