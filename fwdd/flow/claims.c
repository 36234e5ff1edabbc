#include "fwdd/flow/claims.h"

#include "fwdd/port/memory.h"

/* A claim lies anywhere in its group, and a full session table leaves groups a quarter full. */
#define GROUP_SLOTS 16
#define OWNER_MASK 0xffULL

static size_t claims_size(const struct claims *claims)
{
	return (size_t)claims->group_count * GROUP_SLOTS * sizeof(*claims->slots);
}

void claims_init(struct claims *claims, uint32_t max_sessions)
{
	claims->group_count = max_sessions / (GROUP_SLOTS / 4) + 1;
	claims->slots = table_memory_new(claims_size(claims));
}

void claims_release(struct claims *claims)
{
	table_memory_free((void *)claims->slots, claims_size(claims));
}

static _Atomic uint64_t *group_of(const struct claims *claims, uint64_t hash)
{
	return claims->slots + ((hash >> 32) * claims->group_count >> 32) * GROUP_SLOTS;
}

static uint64_t claim_of(uint64_t hash, unsigned owner)
{
	return (hash & ~OWNER_MASK) | (owner + 1);
}

static bool replace(_Atomic uint64_t *group, uint64_t old, uint64_t new)
{
	for (unsigned i = 0; i < GROUP_SLOTS; i++) {
		uint64_t expected = old;
		if (group[i] == old && atomic_compare_exchange_strong(&group[i], &expected, new))
			return true;
	}
	return false;
}

bool claim_add(struct claims *claims, uint64_t hash, unsigned owner)
{
	return replace(group_of(claims, hash), 0, claim_of(hash, owner));
}

void claim_remove(struct claims *claims, uint64_t hash, unsigned owner)
{
	replace(group_of(claims, hash), claim_of(hash, owner), 0);
}

bool claim_find(const struct claims *claims, uint64_t hash, unsigned *owner)
{
	_Atomic uint64_t *group = group_of(claims, hash);

	for (unsigned i = 0; i < GROUP_SLOTS; i++) {
		uint64_t claim = group[i];
		if (claim && (claim ^ hash) <= OWNER_MASK) {
			*owner = (claim & OWNER_MASK) - 1;
			return true;
		}
	}
	return false;
}
