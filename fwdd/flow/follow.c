#include "fwdd/flow/follow.h"

#include "fwdd/flow/slow_path.h"
#include "fwdd/forward/transmit.h"
#include "fwdd/packet/translate.h"

void hash_flows(const struct worker *worker, struct packet *packets, unsigned count)
{
	const void *buckets[PORT_BURST];

	for (unsigned i = 0; i < count; i++) {
		packets[i].hash = flow_hash(&worker->secret, &packets[i].key);
		buckets[i] = sessions_bucket(&worker->sessions, packets[i].hash);
	}
	prefetch_group(buckets, count);
}

/* Reads each bucket, and prefetches the wing that it points to. A miss guesses
 * session 0, which is never opened, and so matches no key. */
static void guess_wings(const struct worker *worker, struct packet *packets, unsigned count)
{
	const void *lines[2 * PREFETCH_GROUP], **next = lines;

	for (struct packet *packet = packets; packet < packets + count; packet++) {
		uint32_t number = sessions_guess(&worker->sessions, packet->hash);

		*next++ = packet->wing = wing_at(&worker->sessions, number);
		if (packet->key.protocol == IPPROTO_TCP)
			*next++ = &session_at(&worker->sessions, number / 2)->tcp;
	}
	prefetch_group(lines, next - lines);
}

static inline void translate_by_wing(struct packet *packet, struct wing *wing)
{
	if (likely(is_plain_translation(&packet->key)))
		translate_plain(packet, &wing->translation);
	else
		translate_any(packet, &wing_opposite(wing)->key);
}

/* Returns false, with nothing changed, if the packet cannot take the shortest path. */
static inline bool follow_quickly(struct worker *worker, struct packet *packet)
{
	struct wing *wing = packet->wing;

	if (unlikely(!key_equal(&wing->key, &packet->key) ||
	             wing->generation != worker->generation || wing->ingress != packet->ingress ||
	             wing->flags & WING_UNUSUAL || packet->flags & ~PACKET_CLAIMED))
		return false;

	struct rewrite *rewrite = &worker->rewrites.entries[wing->rewrite];
	if (unlikely(!fits(packet, rewrite)))
		return false;
	if (packet->key.protocol == IPPROTO_TCP &&
	    !tcp_follow_data(&wing_session(wing)->tcp, (enum tcp_side)wing_direction(wing), packet))
		return false;
	note_passage(worker, wing, packet->length);
	if (wing->flags & WING_TRANSLATED)
		translate_by_wing(packet, wing);
	send_fitting(worker, packet, rewrite);
	return true;
}

void follow_wings(struct worker *worker, struct batch *batch)
{
	struct packet *packet = batch->packets, *end = packet + batch->count;

	guess_wings(worker, packet, MIN(end - packet, PREFETCH_GROUP));
	while (packet < end) {
		struct packet *next_group = packet + MIN(end - packet, PREFETCH_GROUP);

		guess_wings(worker, next_group, MIN(end - next_group, PREFETCH_GROUP));
		for (; packet < next_group; packet++)
			if (!follow_quickly(worker, packet))
				follow_slowly(worker, packet);
	}
}
