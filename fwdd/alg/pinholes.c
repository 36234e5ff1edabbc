#include "fwdd/alg/pinholes.h"

#include "fwdd/port/memory.h"

#include <stdatomic.h>

#define GROUPS 2048
#define WAYS 8
/* A tag that never ends, and so keeps a slot for the worker that is copying it. */
#define BUSY UINT64_MAX

struct pinholes {
	/* Half of the key's hash, then the second at which the pinhole ends. */
	_Atomic uint64_t tags[GROUPS][WAYS];
	struct pinhole slots[GROUPS][WAYS];
	/* Most of the time there is none, and then a new flow looks no further. */
	_Atomic uint32_t last_end;
};

struct pinholes *pinholes_new(void)
{
	return table_memory_new(sizeof(struct pinholes));
}

void pinholes_free(struct pinholes *pinholes)
{
	table_memory_free(pinholes, sizeof *pinholes);
}

static struct flow_key from_any_port(struct flow_key key)
{
	key.ports[SOURCE] = 0;
	return key;
}

static bool is_live(uint64_t tag, uint32_t now)
{
	return (uint32_t)tag > now;
}

static bool is_live_for(uint64_t tag, uint64_t hash, uint32_t now)
{
	return tag != BUSY && is_live(tag, now) && tag >> 32 == hash >> 32;
}

static unsigned count_live_for(const _Atomic uint64_t tags[WAYS], uint64_t hash, uint32_t now)
{
	unsigned count = 0;

	for (unsigned way = 0; way < WAYS; way++)
		count += is_live_for(tags[way], hash, now);
	return count;
}

bool pinhole_add(struct pinholes *pinholes, const struct hash_secret *secret,
                 const struct pinhole *pinhole, uint32_t now)
{
	struct flow_key key = from_any_port(pinhole->key);
	uint64_t hash = flow_hash(secret, &key), ours = hash >> 32 << 32 | pinhole->ends_at;
	_Atomic uint64_t *tags = pinholes->tags[hash % GROUPS];

	for (unsigned way = 0; way < WAYS; way++) {
		uint64_t tag = tags[way];
		if (is_live(tag, now) || !atomic_compare_exchange_strong(&tags[way], &tag, BUSY))
			continue;
		pinholes->slots[hash % GROUPS][way] = *pinhole;
		pinholes->slots[hash % GROUPS][way].key = key;
		pinholes->last_end = now + PINHOLE_SECONDS;
		tags[way] = ours;
		/* Looking only now, two workers that add the same key cannot both miss the other.
		 */
		if (count_live_for(tags, hash, now) <= 1)
			return true;
		atomic_compare_exchange_strong(&tags[way], &ours, 0);
		return false;
	}
	return false;
}

bool pinhole_take(struct pinholes *pinholes, const struct hash_secret *secret,
                  const struct flow_key *key, uint32_t now, struct pinhole *taken)
{
	if (now >= pinholes->last_end)
		return false;

	struct flow_key wanted = from_any_port(*key);
	uint64_t hash = flow_hash(secret, &wanted);
	_Atomic uint64_t *tags = pinholes->tags[hash % GROUPS];
	for (unsigned way = 0; way < WAYS; way++) {
		uint64_t tag = tags[way];
		if (!is_live_for(tag, hash, now) ||
		    !atomic_compare_exchange_strong(&tags[way], &tag, BUSY))
			continue;
		*taken = pinholes->slots[hash % GROUPS][way];

		bool found = key_equal(&taken->key, &wanted);
		tags[way] = found ? 0 : tag;
		if (found)
			return true;
	}
	return false;
}
