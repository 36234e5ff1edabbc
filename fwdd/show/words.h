/* How the things of a snapshot are written for the operator. */
#pragma once

#include "fwdd/snapshot/snapshot.h"

/* Short text, returned by value like struct ip_text. */
struct words {
	char text[2 * INET6_ADDRSTRLEN + 8];
};

/* "tcp", or the number of a protocol with no common name. */
struct words protocol_words(uint8_t protocol);
struct words number_words(int family, ip_number number);
/* "10.0.0.0/8", or "10.0.0.1-10.0.0.9" if it is no prefix. */
struct words range_words(const struct address_range *range);
struct words wildcard_words(const struct address_wildcard *wildcard);
struct words ports_words(struct port_range ports);

const char *action_word(enum policy_action action);
/* "default" for the default instance, as NAT statements name it. */
const char *instance_word(const struct snapshot *snapshot, const struct instance *instance);
