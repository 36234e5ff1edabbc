/* What a policy or a NAT rule matches: addresses and applications. */
#pragma once

#include "fwdd/snapshot/list.h"

#include <endian.h>
#include <netinet/in.h>
#include <stdbool.h>
#include <string.h>
#include <sys/socket.h>

/* An address of either family as a number, so that ranges are plain comparisons. */
typedef unsigned __int128 ip_number;

static inline ip_number ip_number_of(int family, const void *bytes)
{
	if (family == AF_INET) {
		uint32_t word;
		memcpy(&word, bytes, sizeof(word));
		return be32toh(word);
	}
	uint64_t halves[2];
	memcpy(halves, bytes, sizeof(halves));
	return (ip_number)be64toh(halves[0]) << 64 | be64toh(halves[1]);
}

/* Writes 4 or 16 bytes. */
static inline void ip_number_store(int family, ip_number number, void *bytes)
{
	for (int i = family == AF_INET ? 3 : 15; i >= 0; i--, number >>= 8)
		((uint8_t *)bytes)[i] = (uint8_t)number;
}

struct address_range {
	ip_number first, last;
	uint8_t family;
};

#define ALL_OF_IPV4 ((const struct address_range){0, UINT32_MAX, AF_INET})
#define ALL_OF_IPV6 ((const struct address_range){0, ~(ip_number)0, AF_INET6})

/* The IPv4 addresses that equal `bits` under `mask`. */
struct address_wildcard {
	uint32_t bits, mask;
};

/* From the lowest address of a wildcard to its highest. */
static inline struct address_range wildcard_extent(const struct address_wildcard *wildcard)
{
	return (struct address_range){wildcard->bits, wildcard->bits | ~wildcard->mask, AF_INET};
}

/* An address or an address set, with sets within it flattened. */
struct address {
	const char *name;
	LIST(struct address_range) ranges; /* apart, and sorted by family and address */
	LIST(struct address_wildcard) wildcards;
};

enum alg : uint8_t {
	ALG_NONE,
	ALG_FTP,
	ALG_TFTP,
	ALG_COUNT,
};

static inline const char *alg_name(enum alg alg)
{
	return (const char *const[ALG_COUNT]){[ALG_FTP] = "ftp", [ALG_TFTP] = "tftp"}[alg];
}

struct port_range {
	uint16_t first, last;
};

static inline bool protocol_has_ports(uint8_t protocol)
{
	return protocol == IPPROTO_TCP || protocol == IPPROTO_UDP;
}

#define ALL_PORTS ((const struct port_range){0, UINT16_MAX})
#define TIMEOUT_NEVER UINT32_MAX

/* For ICMP, the type stands for the destination port and the code for the source port. */
struct application_term {
	uint8_t protocol; /* 0 for any */
	uint8_t family;   /* 0 for both */
	enum alg alg;
	bool alg_given; /* otherwise a well-known port brings its gateway */
	struct port_range source, destination;
	uint32_t timeout; /* seconds; 0 for the protocol's own */
};

/* An application or an application set, with sets within it flattened. */
struct application {
	const char *name;
	LIST(struct application_term) terms;
};

typedef LIST(const struct application *) application_list;

struct address_match {
	LIST(const struct address *) any_of;
	bool excluded;
};

/* No list is empty: `any` is an address and an application like the others. */
struct match {
	struct address_match source, destination;
	application_list applications;
};

/* What may reach the router itself. Each application is named for its
 * statement, as in "system-services ssh". */
struct host_inbound {
	application_list allowed, excepted;
};

/* Routing instances that policies and NAT rule sets name together. */
struct vrf_group {
	const char *name;
};
