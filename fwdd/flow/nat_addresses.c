#include "fwdd/flow/nat_addresses.h"

#include "fwdd/packet/hash.h"
#include "fwdd/port/memory.h"

#define PLACE_BITS 14
#define PLACES (1U << PLACE_BITS)
#define WORD_BITS 64
/* A loan is the top of the host's hash, with its number of sessions below. */
#define LOAN_SESSIONS 0xffffffULL

enum port_space {
	PORTS_TCP,
	PORTS_UDP,
	PORTS_ICMP,
	PORT_SPACES,
};

struct nat_address {
	_Atomic uint64_t loan;
	_Atomic uint64_t taken[PORT_SPACES][(UINT16_MAX + 1) / WORD_BITS];
};

struct nat_addresses {
	struct nat_address places[PLACES];
};

struct nat_addresses *nat_addresses_new(void)
{
	return table_memory_new(sizeof(struct nat_addresses));
}

void nat_addresses_free(struct nat_addresses *addresses)
{
	table_memory_free(addresses, sizeof(*addresses));
}

/* Neighbouring addresses never share a place. */
struct nat_address *nat_address(struct nat_addresses *addresses, ip_number number)
{
	uint64_t block = hash_finish(hash_finish(number >> 64) ^ (uint64_t)number >> PLACE_BITS);

	return &addresses->places[((uint64_t)number + block) % PLACES];
}

static enum port_space space_of(uint8_t protocol)
{
	return protocol == IPPROTO_TCP   ? PORTS_TCP
	       : protocol == IPPROTO_UDP ? PORTS_UDP
	                                 : PORTS_ICMP;
}

unsigned nat_port_next_free(const struct nat_address *address, uint8_t protocol, unsigned first,
                            unsigned last)
{
	const _Atomic uint64_t *taken = address->taken[space_of(protocol)];

	for (; first <= last; first = (first / WORD_BITS + 1) * WORD_BITS) {
		uint64_t free = ~taken[first / WORD_BITS] >> first % WORD_BITS;
		if (free)
			return first + __builtin_ctzll(free);
	}
	return first;
}

bool nat_port_take(struct nat_address *address, uint8_t protocol, uint16_t port)
{
	uint64_t bit = 1ULL << port % WORD_BITS;

	return !(atomic_fetch_or(&address->taken[space_of(protocol)][port / WORD_BITS], bit) & bit);
}

void nat_port_return(struct nat_address *address, uint8_t protocol, uint16_t port)
{
	address->taken[space_of(protocol)][port / WORD_BITS] &= ~(1ULL << port % WORD_BITS);
}

static bool is_loan_to(uint64_t loan, uint64_t host)
{
	return loan & LOAN_SESSIONS && (loan ^ host) <= LOAN_SESSIONS;
}

bool nat_address_is_lent_to(const struct nat_address *address, uint64_t host)
{
	return is_loan_to(address->loan, host);
}

bool nat_address_borrow(struct nat_address *address, uint64_t host)
{
	uint64_t loan = address->loan;

	while (!(loan & LOAN_SESSIONS) || is_loan_to(loan, host)) {
		uint64_t longer = (host & ~LOAN_SESSIONS) | ((loan & LOAN_SESSIONS) + 1);
		if (atomic_compare_exchange_weak(&address->loan, &loan, longer))
			return true;
	}
	return false;
}

void nat_address_return(struct nat_address *address)
{
	address->loan--;
}
