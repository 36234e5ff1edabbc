/* One packet before its zone's screen, and what the checks share. */
#pragma once

#include "fwdd/screen/rates.h"
#include "fwdd/screen/screen.h"

#define SESSION_COUNTS (1 << 22)
#define COOKIE_SECRET_SIZE 192

struct screens {
	struct rates rates;
	/* Open sessions, by two hashes of an address. The lesser count is the estimate. */
	atomic_uint session_counts[SESSION_COUNTS];
	uint8_t cookie_secret[COOKIE_SECRET_SIZE];
	atomic_uint cookies_expire; /* in seconds: none is taken back after this */
};

struct inspection {
	struct worker *worker;
	const struct packet *packet;
	const struct zone *zone;
	const uint32_t *limits; /* by enum screen_check */
	bool refused;
};

/* False if no screen applies to the packet. */
bool inspection_begin(struct inspection *inspection, struct worker *worker,
                      const struct packet *packet);

/* Counts and logs the packet, and refuses it unless the screen only raises alarms. */
void raise_alarm(struct inspection *inspection, enum screen_check check);

/* The first check that is on and finds the packet `guilty` raises the alarm. */
static inline void judge(struct inspection *inspection, enum screen_check check, bool guilty)
{
	if (guilty && inspection->limits[check] && !inspection->refused)
		raise_alarm(inspection, check);
}

/* Drops the packet and returns false if it has been refused. */
bool inspection_end(const struct inspection *inspection);

/* The parts of a packet by which a check counts. */
enum subject {
	BY_SOURCE = 1 << 0,
	BY_DESTINATION = 1 << 1,
	BY_PORT = 1 << 2,
};

/* Counts the packet for a check, and returns how many like it have come in the period. */
uint32_t count_packet(const struct inspection *inspection, enum screen_check check,
                      unsigned subject, unsigned period_ms);

/* Judges the packet by how many like it have come this second. */
void judge_rate(struct inspection *inspection, enum screen_check check, unsigned subject);
