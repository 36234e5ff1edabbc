#include "fwdd/monitor/watch.h"

#include "fwdd/flow/decide.h"

bool worker_add_probe(struct worker *worker, struct probe *probe)
{
	if (worker->probe_count == MAX_PROBES)
		return false;
	worker->probes[worker->probe_count++] = probe;
	return true;
}

void worker_remove_probe(struct worker *worker, const struct probe *probe)
{
	for (unsigned i = 0; i < worker->probe_count; i++)
		if (worker->probes[i] == probe)
			worker->probes[i] = worker->probes[--worker->probe_count];
}

static bool is_watching(const struct worker *worker, bool drops)
{
	for (unsigned i = 0; i < worker->probe_count; i++)
		if (probe_interest(worker->probes[i])->drops == drops)
			return worker->snapshot;
	return false;
}

static void offer(const struct worker *worker, const struct sighting *sighting,
                  const uint8_t *frame)
{
	for (unsigned i = 0; i < worker->probe_count; i++)
		if (probe_interest(worker->probes[i])->drops == (sighting->reason != DROP_NONE))
			probe_offer(worker->probes[i], sighting, frame);
}

static void name_place(struct sighting *sighting, const struct unit *unit, const struct zone *zone)
{
	if (unit)
		g_strlcpy(sighting->unit, unit->name, sizeof(sighting->unit));
	if (zone)
		g_strlcpy(sighting->zone, zone->name, sizeof(sighting->zone));
}

void watch_frames(struct worker *worker, unsigned port, struct rte_mbuf *const *frames,
                  unsigned count, bool outgoing)
{
	if (!is_watching(worker, false))
		return;
	for (unsigned i = 0; i < count; i++) {
		struct sighting sighting = {.outgoing = outgoing, .port = port};
		uint8_t *frame = rte_pktmbuf_mtod(frames[i], uint8_t *);

		sight_frame(&sighting, frame, frames[i]->data_len);
		name_place(&sighting, snapshot_unit_on(worker->snapshot, port, sighting.vlan_id),
		           NULL);
		offer(worker, &sighting, frame);
	}
}

/* A drop carries only its reason. The decision is pure, so it can be asked again. */
static void name_policy(struct sighting *sighting, const struct worker *worker,
                        const struct packet *packet)
{
	struct arrival arrival = {packet->key, packet->ingress, packet->tap, packet->hash};
	struct decision decision;

	flow_decide(worker->snapshot, worker->options.fib, &arrival, &decision);

	const struct policy *policy = decision_verdict(&decision)->policy;
	if (policy)
		g_strlcpy(sighting->policy, policy->name, sizeof(sighting->policy));
}

void watch_dropped_packet(struct worker *worker, const struct packet *packet,
                          enum drop_reason reason)
{
	struct sighting sighting = {.reason = reason, .port = PORT_ABSENT};

	if (!is_watching(worker, true))
		return;

	struct flow_side from =
		side_of_ingress(worker->snapshot, packet->ingress, packet->key.instance);
	sight_ip(&sighting, packet->ip, packet->length);
	name_place(&sighting, from.unit, from.zone);
	if (reason == DROP_POLICY_DENY || reason == DROP_POLICY_REJECT)
		name_policy(&sighting, worker, packet);
	if (reason == DROP_SCREEN)
		sighting.screen_check = screen_checks[worker->last_alarm].statement;
	offer(worker, &sighting, NULL);
}

void watch_dropped_frame(struct worker *worker, const struct rte_mbuf *frame, enum unit_id id,
                         enum drop_reason reason)
{
	struct sighting sighting = {.reason = reason, .port = PORT_ABSENT};

	if (!is_watching(worker, true))
		return;

	const struct unit *unit = snapshot_unit(worker->snapshot, id);
	sight_frame(&sighting, rte_pktmbuf_mtod(frame, uint8_t *), frame->data_len);
	name_place(&sighting, unit, unit ? unit->zone : NULL);
	offer(worker, &sighting, NULL);
}
