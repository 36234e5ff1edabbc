/* Who is using the addresses of source pools. All workers share it, with no lock.
 *
 * It is kept by address and not by pool, so a commit has nothing to carry over.
 * Two addresses may share a place, and then give out fewer ports between them;
 * no port is ever given twice. */
#pragma once

#include "fwdd/snapshot/match.h"

#include <stdatomic.h>

struct nat_addresses;
struct nat_address;

struct nat_addresses *nat_addresses_new(void);
void nat_addresses_free(struct nat_addresses *addresses);
struct nat_address *nat_address(struct nat_addresses *addresses, ip_number number);

/* The first port from `first` to `last` that seems free, or a number past `last`. */
unsigned nat_port_next_free(const struct nat_address *address, uint8_t protocol, unsigned first,
                            unsigned last);
/* Returns false if another worker was quicker. */
bool nat_port_take(struct nat_address *address, uint8_t protocol, uint16_t port);
void nat_port_return(struct nat_address *address, uint8_t protocol, uint16_t port);

/* Without port translation, an address is lent to one host for all its sessions.
 * `host` is a hash. Borrowing fails if another host has the address. */
bool nat_address_is_lent_to(const struct nat_address *address, uint64_t host);
bool nat_address_borrow(struct nat_address *address, uint64_t host);
void nat_address_return(struct nat_address *address);
