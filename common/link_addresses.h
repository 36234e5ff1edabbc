/* The addresses that Linux has on a link. */
#pragma once

#include "common/ip.h"
#include "common/netlink.h"

struct link_address {
	struct ip_prefix address;
	uint32_t flags; /* IFA_F_* */
	bool automatic; /* the kernel's own: link-local, 127.0.0.1/8 or ::1 */
};

/* Returns an array of struct link_address, or NULL. */
GArray *link_addresses(netlink_t *netlink, unsigned ifindex, GError **error);
