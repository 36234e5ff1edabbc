#include "fwdd/flow/table.h"

#include "fwdd/port/memory.h"

#define FIRST_BUCKETS 256
/* At this load, about one wing in a hundred is in an overflow bucket. */
#define WINGS_PER_BUCKET 3

static size_t sessions_size(const struct session_table *table)
{
	return (table->capacity + 1UL) * sizeof(struct session);
}

static size_t buckets_size(const struct session_table *table)
{
	return (FIRST_BUCKETS + 2UL * table->capacity / WINGS_PER_BUCKET) * sizeof(struct bucket);
}

/* No overflow bucket is ever empty, so there cannot be more of them than wings. */
static size_t overflows_size(const struct session_table *table)
{
	return (2UL * table->capacity + 2) * sizeof(struct bucket);
}

void sessions_init(struct session_table *table, uint32_t capacity, const struct hash_secret *secret)
{
	*table = (struct session_table){
		.bucket_count = FIRST_BUCKETS,
		.bucket_mask = FIRST_BUCKETS - 1,
		.capacity = capacity,
		.secret = secret,
	};
	table->sessions = table_memory_new(sessions_size(table));
	table->buckets = table_memory_new(buckets_size(table));
	table->overflows = table_memory_new(overflows_size(table));
}

void sessions_release(struct session_table *table)
{
	table_memory_free(table->sessions, sessions_size(table));
	table_memory_free(table->buckets, buckets_size(table));
	table_memory_free(table->overflows, overflows_size(table));
}

static struct bucket *next_in_chain(const struct session_table *table, const struct bucket *bucket)
{
	return bucket->overflow ? &table->overflows[bucket->overflow] : NULL;
}

struct wing *sessions_find(const struct session_table *table, const struct flow_key *key,
                           uint64_t hash)
{
	for (const struct bucket *bucket = sessions_bucket(table, hash); bucket;
	     bucket = next_in_chain(table, bucket)) {
		for (unsigned slots = bucket_match(bucket, hash_tag(hash)); slots;
		     slots &= slots - 1) {
			struct wing *wing = wing_at(table, bucket->wings[rte_ctz32(slots)]);
			if (key_equal(&wing->key, key))
				return wing;
		}
	}
	return NULL;
}

static void lengthen_chain(struct session_table *table, struct bucket *last)
{
	if (table->free_overflow) {
		last->overflow = table->free_overflow;
		table->free_overflow = table->overflows[last->overflow].overflow;
		table->overflows[last->overflow].overflow = 0;
	} else {
		last->overflow = ++table->overflows_used;
	}
}

static void drop_empty_overflows(struct session_table *table, struct bucket *bucket)
{
	for (struct bucket *next; (next = next_in_chain(table, bucket));) {
		if (rte_popcount32(bucket_match(next, 0)) < BUCKET_SLOTS) {
			bucket = next;
			continue;
		}

		uint32_t number = bucket->overflow;
		bucket->overflow = next->overflow;
		next->overflow = table->free_overflow;
		table->free_overflow = number;
	}
}

static void insert(struct session_table *table, uint32_t wing, uint64_t hash)
{
	struct bucket *bucket = sessions_bucket(table, hash);
	unsigned free_slots;

	while (!(free_slots = bucket_match(bucket, 0))) {
		if (!bucket->overflow)
			lengthen_chain(table, bucket);
		bucket = &table->overflows[bucket->overflow];
	}
	bucket->tags[rte_ctz32(free_slots)] = hash_tag(hash);
	bucket->wings[rte_ctz32(free_slots)] = wing;
}

/* A split reads the key of every wing in its bucket, and buckets split in order. */
static void prefetch_splits(const struct session_table *table, const struct bucket *next)
{
	rte_prefetch0(next + 4);
	rte_prefetch0(&table->buckets[table->bucket_count + 4]);
	for (unsigned slots = ~bucket_match(next, 0) & 0xff; slots; slots &= slots - 1)
		rte_prefetch0(wing_at(table, next->wings[rte_ctz32(slots)]));
}

/* Adds one bucket, which takes over half the wings of the one that stood in for it. */
static void grow(struct session_table *table)
{
	uint32_t added = table->bucket_count++;

	table->bucket_mask |= rte_combine32ms1b(added);

	struct bucket *split = &table->buckets[added & table->bucket_mask >> 1];
	for (struct bucket *bucket = split; bucket; bucket = next_in_chain(table, bucket)) {
		for (unsigned slot = 0; slot < BUCKET_SLOTS; slot++) {
			if (!bucket->tags[slot])
				continue;

			uint32_t wing = bucket->wings[slot];
			bucket->tags[slot] = 0;
			insert(table, wing, flow_hash(table->secret, &wing_at(table, wing)->key));
		}
	}
	drop_empty_overflows(table, split);
	prefetch_splits(table, split + 2);
}

static uint32_t wing_number(const struct session_table *table, struct wing *wing)
{
	return session_number(table, wing_session(wing)) * 2 + wing_direction(wing);
}

void sessions_index(struct session_table *table, struct wing *wing, uint64_t hash)
{
	insert(table, wing_number(table, wing), hash);
}

void sessions_unindex(struct session_table *table, struct wing *wing, uint64_t hash)
{
	struct bucket *first = sessions_bucket(table, hash);
	uint32_t number = wing_number(table, wing);

	for (struct bucket *bucket = first; bucket; bucket = next_in_chain(table, bucket)) {
		for (unsigned slots = bucket_match(bucket, hash_tag(hash)); slots;
		     slots &= slots - 1) {
			if (bucket->wings[rte_ctz32(slots)] == number)
				bucket->tags[rte_ctz32(slots)] = 0;
		}
	}
	drop_empty_overflows(table, first);
}

struct session *sessions_allocate(struct session_table *table)
{
	struct session *session = session_at(table, table->free ? table->free : ++table->used);

	table->free = table->free ? session->next : 0;

	const struct session *next = session_at(table, table->free ?: table->used + 1);
	rte_prefetch0(&next->wings[FORWARD]);
	rte_prefetch0(&next->wings[REVERSE]);
	rte_prefetch0(&next->tcp);
	if (2UL * ++table->count > (uint64_t)table->bucket_count * WINGS_PER_BUCKET)
		grow(table);
	return session;
}

void sessions_free(struct session_table *table, struct session *session)
{
	/* A packet of this batch may have guessed one of these wings, and must not match it. */
	session->wings[FORWARD].key.family = 0;
	session->wings[REVERSE].key.family = 0;
	session->next = table->free;
	table->free = session_number(table, session);
	table->count--;
}
