/* Keyed hashes of a flow.
 *
 * Each multiplies secret-laced halves of the key and folds the 128-bit product.
 * A CRC would be quicker still, but it is linear: flows that collide under one
 * secret collide under all. */
#pragma once

#include "fwdd/packet/bytes.h"
#include "fwdd/packet/key.h"

struct hash_secret {
	uint64_t words[6];
};

static inline uint64_t hash_mix(uint64_t a, uint64_t b)
{
	unsigned __int128 product = (unsigned __int128)a * b;
	return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* One product leaves the low bits of nearby keys alike, so each hash ends with another. */
static inline uint64_t hash_finish(uint64_t hash)
{
	return hash_mix(hash, 0x9e3779b97f4a7c15);
}

static inline uint64_t hash_ipv6(const uint64_t *secret, const uint8_t *address)
{
	return hash_mix(load64(address) ^ secret[0], load64(address + 8) ^ secret[1]);
}

static inline uint64_t flow_hash(const struct hash_secret *secret, const struct flow_key *key)
{
	uint64_t addresses = load64(key->addresses);

	if (key->family == AF_INET6)
		addresses = hash_ipv6(secret->words + 2, key->addresses) ^
		            hash_ipv6(secret->words + 4, key->addresses + 16);
	return hash_finish(hash_mix(load64(key) ^ secret->words[0], addresses ^ secret->words[1]));
}

static inline uint64_t address_hash(const struct hash_secret *secret, int family,
                                    const uint8_t *address)
{
	if (family == AF_INET6)
		return hash_finish(hash_ipv6(secret->words + 2, address));
	return hash_finish(hash_mix(load32(address) ^ secret->words[2], secret->words[3]));
}

static inline uint64_t endpoint_number(const struct hash_secret *secret, const struct flow_key *key,
                                       enum end end)
{
	const uint8_t *address = key_address(key, end);
	uint64_t number =
		key->family == AF_INET ? load32(address) : hash_ipv6(secret->words + 2, address);

	return number << 16 | key->ports[end];
}

/* The same for a key and for its reverse, in whichever instance. */
static inline uint64_t symmetric_hash(const struct hash_secret *secret, const struct flow_key *key)
{
	return hash_finish(hash_mix(endpoint_number(secret, key, SOURCE) ^ secret->words[0],
	                            endpoint_number(secret, key, DESTINATION) ^ secret->words[0]));
}
