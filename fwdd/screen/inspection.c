#include "fwdd/screen/inspection.h"

#include "fwdd/log/events.h"
#include "fwdd/port/memory.h"

#define SECOND_MS 1000

struct screens *screens_new(void)
{
	struct screens *screens = table_memory_new(sizeof *screens);

	arc4random_buf(screens->cookie_secret, sizeof screens->cookie_secret);
	return screens;
}

void screens_free(struct screens *screens)
{
	table_memory_free(screens, sizeof *screens);
}

bool snapshot_has_screens(const struct snapshot *snapshot)
{
	list_foreach(zone, snapshot->zones)
		if (zone->screen)
			return true;
	return false;
}

bool inspection_begin(struct inspection *inspection, struct worker *worker,
                      const struct packet *packet)
{
	const struct snapshot *snapshot = worker->snapshot;
	if (packet->flags & PACKET_OWN || snapshot_packet_based(snapshot, packet->key.family))
		return false;

	const struct zone *zone =
		side_of_ingress(snapshot, packet->ingress, packet->key.instance).zone;
	if (!zone || !zone->screen)
		return false;
	*inspection = (struct inspection){worker, packet, zone, zone->screen->limits};
	return true;
}

uint32_t count_packet(const struct inspection *inspection, enum screen_check check,
                      unsigned subject, unsigned period_ms)
{
	const struct packet *packet = inspection->packet;
	struct worker *worker = inspection->worker;
	uint64_t hash = (uint64_t)inspection->zone->id << 48 |
	                (uint64_t)packet->key.instance << 32 | check << 24 | subject << 16 |
	                (subject & BY_PORT ? packet->key.ports[DESTINATION] : 0);

	hash = hash_finish(hash_mix(hash ^ worker->secret.words[0], worker->secret.words[1]));
	for (enum end end = SOURCE; end <= DESTINATION; end++)
		if (subject & (end == SOURCE ? BY_SOURCE : BY_DESTINATION))
			hash = hash_finish(hash ^ address_hash(&worker->secret, packet->key.family,
			                                       packet_address(packet, end)));
	return rate_count(&worker->pipeline->screens->rates, hash, worker->now_ms, period_ms);
}

void judge_rate(struct inspection *inspection, enum screen_check check, unsigned subject)
{
	if (inspection->limits[check] && !inspection->refused)
		judge(inspection, check,
		      count_packet(inspection, check, subject, SECOND_MS) >
		              inspection->limits[check]);
}

void raise_alarm(struct inspection *inspection, enum screen_check check)
{
	const struct zone *zone = inspection->zone;

	tally_add(zone->tally, inspection->worker->index, check, 1);
	/* One record a second for each check, so that an attack cannot flood the log. */
	if (count_packet(inspection, check, 0, SECOND_MS) == 1)
		log_screen_alarm(inspection->worker, inspection->packet, zone, check);
	inspection->worker->last_alarm = check;
	inspection->refused = !zone->screen->alarm_without_drop;
}

bool inspection_end(const struct inspection *inspection)
{
	if (inspection->refused)
		drop_packet(inspection->worker, inspection->packet, DROP_SCREEN);
	return !inspection->refused;
}
