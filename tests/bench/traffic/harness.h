/* The two cables round the system under test, and what comes back on them.
 *
 * Frames without a tag are relayed to and from a TAP for each cable, if there is
 * one, so that ARP and the routing protocols are real. */
#pragma once

#include "tests/bench/traffic/order.h"

#define PORTS 2
#define TRANSLATION_BITS 20
/* Far more flows than can be on their way at once. */
#define TIMED_FLOWS 65536

struct harness {
	struct cable *cables[PORTS];
	int taps[PORTS];               /* or -1 */
	struct endpoint *translations; /* by flow */
};

/* What has come back of one order. */
struct tally {
	const struct order *order;
	uint64_t received, bytes, misdirected, probes_passed;
	uint64_t next_sample;
	json_t *samples; /* frames, in base 64 */
	/* In time stamp cycles, and only for an order with a set rate. */
	uint64_t *sent_at;
	GArray *delays;
};

/* Reads all that waits on both cables, and returns how many frames that was.
 * With no tally, tagged frames are thrown away. */
unsigned harness_receive(struct harness *harness, struct tally *tally);

/* Sends what waits at the TAPs. */
void harness_relay(struct harness *harness);

/* Sends a frame if there is room for it. */
bool harness_send(struct harness *harness, unsigned port, struct frame frame);
