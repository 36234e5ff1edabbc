/* The kinds of address that a router must not forward to or from. */
#pragma once

#include "fwdd/packet/bytes.h"

#include <netinet/in.h>
#include <stdbool.h>

/* Multicast, or the broadcast to all. */
static inline bool address_is_group(int family, const uint8_t *address)
{
	if (family == AF_INET6)
		return address[0] == 0xff;
	return address[0] >> 4 == 0xe || load32(address) == INADDR_BROADCAST;
}

/* IPv4's 169.254/16 is left out: clouds and tunnels number routed links from it. */
static inline bool address_is_link_local(int family, const uint8_t *address)
{
	return family == AF_INET6 && address[0] == 0xfe && (address[1] & 0xc0) == 0x80;
}

/* Whether it can name one host other than the reader: no group, loopback or "this host". */
static inline bool address_is_host(int family, const uint8_t *address)
{
	if (address_is_group(family, address))
		return false;
	if (family == AF_INET)
		return address[0] != 0 && address[0] != IN_LOOPBACKNET;
	return load64(address) != 0 || be64toh(load64(address + 8)) > 1;
}

static inline bool address_is_routable(int family, const uint8_t *address)
{
	return address_is_host(family, address) && !address_is_link_local(family, address);
}
