#include "tests/bench/traffic/harness.h"

#include <arpa/inet.h>
#include <errno.h>
#include <net/ethernet.h>
#include <x86intrin.h>

#define SAMPLE_THINNING 32
/* Beyond the first frames, only a share is timed. */
#define ALL_TIMED 1024
#define TIMED_EVERY 61

/* Samples thin out as they go, so that a short run has enough and a long one has late ones. */
static void keep_sample(struct tally *tally, struct frame frame)
{
	g_autofree char *text = g_base64_encode(frame.bytes, frame.size);

	json_array_append_new(tally->samples, json_string(text));
	tally->next_sample += 1 + tally->next_sample / SAMPLE_THINNING;
}

static inline void count_load(struct harness *harness, struct tally *tally, struct frame frame,
                              uint32_t flow)
{
	tally->bytes += frame.size;
	if (tally->received++ == tally->next_sample)
		keep_sample(tally, frame);
	if (tally->order->learns)
		harness->translations[flow % (1 << TRANSLATION_BITS)] = frame_source(frame);
	if (tally->sent_at && (tally->received < ALL_TIMED || tally->received % TIMED_EVERY == 0)) {
		uint64_t delay = __rdtsc() - tally->sent_at[flow % TIMED_FLOWS];
		g_array_append_val(tally->delays, delay);
	}
}

static inline void sort_frame(struct harness *harness, struct tally *tally, unsigned port,
                              struct frame frame)
{
	const struct tag *tag = (const struct tag *)(frame.bytes + frame.size) - 1;

	if (!memcmp(tag->mark, LOAD_MARK, sizeof tag->mark)) {
		if (!tally)
			return;
		if (port == tally->order->streams[tag->stream % MAX_STREAMS].port)
			tally->misdirected++;
		else
			count_load(harness, tally, frame, ntohl(tag->flow));
	} else if (!memcmp(tag->mark, PROBE_MARK, sizeof tag->mark)) {
		/* What comes back by the probe's own port is an ICMP error that quotes it. */
		if (tally && port != tally->order->streams[0].port)
			tally->probes_passed++;
	} else if (harness->taps[port] >= 0 &&
	           write(harness->taps[port], frame.bytes, frame.size) < 0) {
		g_error("cannot relay a frame: %s", g_strerror(errno));
	}
}

unsigned harness_receive(struct harness *harness, struct tally *tally)
{
	unsigned total = 0;

	for (unsigned port = 0; port < PORTS; port++) {
		struct cable *cable = harness->cables[port];
		struct frame frames[CABLE_BURST];
		unsigned count;
		do {
			total += count = cable->receive(cable, frames);
			for (unsigned i = 0; i < count; i++)
				if (frames[i].size >= ETH_HLEN)
					sort_frame(harness, tally, port, frames[i]);
		} while (count == CABLE_BURST);
	}
	return total;
}

bool harness_send(struct harness *harness, unsigned port, struct frame frame)
{
	struct cable *cable = harness->cables[port];

	if (!cable->room(cable, frame.size))
		return false;
	memcpy(cable->claim(cable, frame.size), frame.bytes, frame.size);
	cable->flush(cable);
	return true;
}

void harness_relay(struct harness *harness)
{
	uint8_t bytes[CABLE_MAX_FRAME];

	for (unsigned port = 0; port < PORTS; port++) {
		struct cable *cable = harness->cables[port];
		for (ssize_t size; harness->taps[port] >= 0 && cable->room(cable, ETH_FRAME_LEN) &&
		                   (size = read(harness->taps[port], bytes, sizeof bytes)) > 0;)
			harness_send(harness, port, (struct frame){bytes, size});
	}
}
