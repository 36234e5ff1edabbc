/* The checks that only the first packet of a flow meets. */
#include "fwdd/screen/addresses.h"
#include "fwdd/screen/cookies.h"
#include "fwdd/screen/inspection.h"

#define TRIES_IN_A_SCAN 10

/* Whether a source has tried ten things within the check's microseconds. `scope` is
 * what its tries have in common, and `target` what tells one from another. */
static void judge_scan(struct inspection *inspection, enum screen_check check, unsigned scope,
                       unsigned target)
{
	unsigned period_ms = inspection->limits[check] / 1000;

	if (period_ms && count_packet(inspection, check, scope | target, period_ms) == 1)
		judge(inspection, check,
		      count_packet(inspection, check, scope, period_ms) > TRIES_IN_A_SCAN);
}

static void judge_scans(struct inspection *inspection)
{
	const struct packet *packet = inspection->packet;
	unsigned pair = BY_SOURCE | BY_DESTINATION;

	if (packet->flags & PACKET_ICMP) {
		judge_scan(inspection, SCREEN_ICMP_SWEEP, BY_SOURCE, BY_DESTINATION);
	} else if (packet->key.protocol == IPPROTO_UDP) {
		judge_scan(inspection, SCREEN_UDP_PORT_SCAN, pair, BY_PORT);
		judge_scan(inspection, SCREEN_UDP_SWEEP, BY_SOURCE, BY_DESTINATION);
	} else if (tcp_is_bare_syn(packet)) {
		judge_scan(inspection, SCREEN_PORT_SCAN, pair, BY_PORT);
		judge_scan(inspection, SCREEN_TCP_SWEEP, BY_SOURCE, BY_DESTINATION);
	}
}

bool screen_first_packet(struct worker *worker, struct packet *packet)
{
	struct inspection inspection;
	if (!inspection_begin(&inspection, worker, packet))
		return true;
	if (inspection.limits[SCREEN_SYN_FLOOD] && cookie_redeem(worker, packet))
		return false;

	if (inspection.limits[SCREEN_SPOOFING])
		judge(&inspection, SCREEN_SPOOFING,
		      is_spoofed(worker->snapshot, worker->options.fib, inspection.zone,
		                 &packet->key, packet->hash));
	judge_scans(&inspection);
	if (tcp_is_bare_syn(packet)) {
		judge_rate(&inspection, SCREEN_SYN_FLOOD_SOURCE, BY_SOURCE);
		judge_rate(&inspection, SCREEN_SYN_FLOOD_DESTINATION, BY_DESTINATION);
	}
	return inspection_end(&inspection);
}

struct session_count {
	atomic_uint *counters[2];
};

static struct session_count session_count(const struct worker *worker, const struct flow_key *key,
                                          enum end end)
{
	atomic_uint *counts = worker->pipeline->screens->session_counts;
	uint64_t hash =
		hash_finish(address_hash(&worker->secret, key->family, key_address(key, end)) +
	                    key->instance * 2 + end);

	return (struct session_count){
		{&counts[hash % SESSION_COUNTS], &counts[(hash >> 32) % SESSION_COUNTS]}};
}

static void add_session(const struct worker *worker, const struct session *session, int count)
{
	for (enum end end = SOURCE; end <= DESTINATION; end++) {
		struct session_count open =
			session_count(worker, &session->wings[FORWARD].key, end);
		*open.counters[0] += count;
		*open.counters[1] += count;
	}
}

static bool is_at_limit(const struct worker *worker, const struct flow_key *key, enum end end,
                        uint32_t limit)
{
	if (!limit)
		return false;

	struct session_count open = session_count(worker, key, end);
	return *open.counters[0] >= limit && *open.counters[1] >= limit;
}

enum screen_check screen_limit_reached(const struct worker *worker, const struct screen *screen,
                                       const struct flow_key *key)
{
	if (is_at_limit(worker, key, SOURCE, screen->limits[SCREEN_SOURCE_SESSION_LIMIT]))
		return SCREEN_SOURCE_SESSION_LIMIT;
	if (is_at_limit(worker, key, DESTINATION, screen->limits[SCREEN_DESTINATION_SESSION_LIMIT]))
		return SCREEN_DESTINATION_SESSION_LIMIT;
	return SCREEN_CHECKS;
}

/* Only a permitted SYN gets a cookie, so that a closed port stays silent. */
bool screen_permitted_packet(struct worker *worker, const struct packet *packet)
{
	struct inspection inspection;
	if (!inspection_begin(&inspection, worker, packet))
		return true;

	enum screen_check limit =
		screen_limit_reached(worker, inspection.zone->screen, &packet->key);
	if (limit != SCREEN_CHECKS)
		raise_alarm(&inspection, limit);
	if (!inspection.refused && tcp_is_bare_syn(packet) && !(packet->flags & PACKET_VOUCHED)) {
		judge_rate(&inspection, SCREEN_SYN_FLOOD, BY_DESTINATION | BY_PORT);
		if (inspection.refused)
			cookie_offer(worker, packet);
	}
	return inspection_end(&inspection);
}

void screen_note_open(struct worker *worker, const struct packet *packet, struct session *session)
{
	struct inspection inspection;

	if (packet->flags & PACKET_VOUCHED)
		splice_begin(session, packet);
	if (inspection_begin(&inspection, worker, packet) &&
	    (inspection.limits[SCREEN_SOURCE_SESSION_LIMIT] ||
	     inspection.limits[SCREEN_DESTINATION_SESSION_LIMIT])) {
		session->flags |= SESSION_LIMITED;
		add_session(worker, session, 1);
	}
}

void screen_note_close(struct worker *worker, const struct session *session)
{
	add_session(worker, session, -1);
}
