#include "fwdd/flow/follow.h"

#include "fwdd/flow/slow_path.h"
#include "fwdd/forward/transmit.h"
#include "fwdd/packet/translate.h"

void hash_flows(struct worker *worker, struct batch *batch)
{
	batch_foreach(packet, batch) {
		packet->hash = flow_hash(&worker->secret, &packet->key);
		rte_prefetch0(sessions_bucket(&worker->sessions, packet->hash));
	}
}

void guess_wings(struct worker *worker, struct batch *batch)
{
	bool translating = batch->count && worker->snapshot->nat.rules.count;

	/* A miss guesses session 0, which is never opened, and so matches no key. */
	batch_foreach(packet, batch) {
		uint32_t number = sessions_guess(&worker->sessions, packet->hash);

		packet->wing = wing_at(&worker->sessions, number);
		rte_prefetch0(packet->wing);
		if (translating)
			rte_prefetch0(wing_at(&worker->sessions, number ^ 1));
		if (packet->key.protocol == IPPROTO_TCP)
			rte_prefetch0(&session_at(&worker->sessions, number / 2)->tcp);
	}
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
		translate(packet, &wing_opposite(wing)->key);
	send_fitting(worker, packet, rewrite);
	return true;
}

void follow_wings(struct worker *worker, struct batch *batch)
{
	batch_foreach(packet, batch) {
		if (!follow_quickly(worker, packet))
			follow_slowly(worker, packet);
	}
}
