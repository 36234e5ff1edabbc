#include "tests/bench/traffic/run.h"

#include <x86intrin.h>

#define STEPS_IN_BURST 32
#define STEPS_FOR_A_PROBE 4096
/* The rate is also taken over slices this short, some of which nothing else disturbs. */
#define SLICE_US 2000
#define PATIENCE_US 300000
#define PAUSES 8

struct run {
	struct harness *harness;
	const struct order *order;
	struct tally tally;
	uint64_t step, next_probe;
	uint64_t sent, probes, overflowed;
	/* The time that the generator spent waiting for room, which shows who was the limit. */
	uint64_t waited_cycles;
	double cycles_per_step, due; /* for a set rate */
	GArray *slice_rates;
};

static double cycles_per_us(void)
{
	static double rate;

	if (!rate) {
		int64_t began = g_get_monotonic_time();
		uint64_t cycles = __rdtsc();
		g_usleep(50000);
		rate = (double)(__rdtsc() - cycles) / (g_get_monotonic_time() - began);
	}
	return rate;
}

/* All streams advance together, so that none overtakes another. One frame is left for a probe. */
static bool has_room(const struct run *run, unsigned steps)
{
	const struct order *order = run->order;
	unsigned frames[PORTS] = {0}, longest = 0;

	for (unsigned i = 0; i < order->stream_count; i++) {
		frames[order->streams[i].port] += steps;
		longest = MAX(longest, order->streams[i].longest);
	}
	for (unsigned port = 0; port < PORTS; port++) {
		struct cable *cable = run->harness->cables[port];
		if (frames[port] && cable->room(cable, longest) <= frames[port])
			return false;
	}
	return true;
}

static void send_probe(struct run *run)
{
	struct frame probe = run->order->probe;
	struct cable *cable = run->harness->cables[run->order->streams[0].port];

	memcpy(cable->claim(cable, probe.size), probe.bytes, probe.size);
	run->probes++;
	run->next_probe = run->step + STEPS_FOR_A_PROBE;
}

static void send_steps(struct run *run, unsigned steps)
{
	const struct order *order = run->order;
	const struct stream *end = order->streams + order->stream_count;
	struct harness *harness = run->harness;
	uint64_t now = run->tally.sent_at ? __rdtsc() : 0;

	if (order->probe.size && run->step >= run->next_probe)
		send_probe(run);
	for (; steps; steps--, run->step++)
		for (const struct stream *stream = order->streams; stream < end; stream++) {
			if (run->step < stream->lag)
				continue;

			uint32_t flow = order_flow(order, run->step - stream->lag);
			if (stream->to_translation)
				__builtin_prefetch(
					&harness->translations[order_flow(order, run->step + 16)]);
			stream_send(stream, harness->cables[stream->port], flow,
			            harness->translations);
			if (now)
				run->tally.sent_at[flow % TIMED_FLOWS] = now;
			run->sent++;
		}
	for (unsigned port = 0; port < PORTS; port++)
		harness->cables[port]->flush(harness->cables[port]);
}

/* A generator that was held up does not catch up in one burst: no wire could. */
static unsigned steps_due(struct run *run, uint64_t now)
{
	run->due = MAX(run->due, now - STEPS_IN_BURST * run->cycles_per_step);

	unsigned steps = now < run->due ? 0 : 1 + (now - run->due) / run->cycles_per_step;
	steps = MIN(steps, STEPS_IN_BURST);
	run->due += steps * run->cycles_per_step;
	return steps;
}

/* At a set rate, what finds no room is lost, as on a wire. Otherwise it waits. */
static void offer(struct run *run, uint64_t began)
{
	uint64_t left = run->order->first_step + run->order->steps - run->step;
	unsigned steps = run->cycles_per_step ? steps_due(run, began) : STEPS_IN_BURST;
	unsigned received = harness_receive(run->harness, &run->tally);

	steps = MIN(steps, left);
	if (!steps)
		return;
	if (has_room(run, steps)) {
		send_steps(run, steps);
	} else if (run->cycles_per_step) {
		run->overflowed += steps * run->order->stream_count;
		run->step += steps;
	} else if (!received) {
		/* Reading the rings' indexes at once again would only take them from the other
		 * core. */
		for (unsigned i = 0; i < PAUSES; i++)
			_mm_pause();
		run->waited_cycles += __rdtsc() - began;
	}
}

/* Returns when the last frame came. */
static uint64_t drain(struct run *run)
{
	uint64_t last = __rdtsc();

	while (run->tally.received < run->sent &&
	       __rdtsc() - last < PATIENCE_US * cycles_per_us()) {
		uint64_t before = run->tally.received;
		if (!harness_receive(run->harness, &run->tally))
			harness_relay(run->harness);
		if (run->tally.received > before)
			last = __rdtsc();
	}
	return last;
}

/* Returns how many cycles it took. */
static uint64_t send_all(struct run *run)
{
	const struct order *order = run->order;
	uint64_t slice = SLICE_US * cycles_per_us(), began = __rdtsc();
	uint64_t end = began + order->seconds * 1e6 * cycles_per_us();
	uint64_t slice_began = began, received_before = 0;

	run->due = began;
	for (uint64_t now = began; now < end && run->step < order->first_step + order->steps;
	     now = __rdtsc()) {
		offer(run, now);
		if (now - slice_began < slice)
			continue;

		uint64_t rate = (run->tally.received - received_before) * 1e6 * cycles_per_us() /
		                (now - slice_began);
		g_array_append_val(run->slice_rates, rate);
		slice_began = now;
		received_before = run->tally.received;
		harness_relay(run->harness);
	}
	return drain(run) - began;
}

static int compare_numbers(const void *a, const void *b)
{
	uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;

	return (first > second) - (first < second);
}

static double percentile(GArray *numbers, unsigned percent)
{
	g_array_sort(numbers, compare_numbers);
	return numbers->len ? g_array_index(numbers, uint64_t, numbers->len *percent / 100) : 0;
}

json_t *run_order(struct harness *harness, const struct order *order)
{
	bool paced = order->steps_per_second > 0;
	g_autoptr(GArray) slice_rates = g_array_new(false, false, sizeof(uint64_t));
	g_autoptr(GArray) delays = g_array_new(false, false, sizeof(uint64_t));
	g_autofree uint64_t *sent_at = paced ? g_new0(uint64_t, TIMED_FLOWS) : NULL;
	struct run run = {
		harness,
		order,
		{order, .samples = json_array(), .sent_at = sent_at, .delays = delays},
		.step = order->first_step,
		.cycles_per_step = paced ? cycles_per_us() * 1e6 / order->steps_per_second : 0,
		.slice_rates = slice_rates,
	};
	double cycles = send_all(&run);

	// clang-format off
	return json_pack("{sf sf sI sI sI sI sI sI sI sI sf sf sf sf so}",
		"seconds", cycles / cycles_per_us() / 1e6, "cycles", cycles,
		"steps", run.step - order->first_step, "sent", run.sent, "overflowed", run.overflowed,
		"received", run.tally.received, "received_bytes", run.tally.bytes,
		"misdirected", run.tally.misdirected,
		"probes", run.probes, "probes_passed", run.tally.probes_passed,
		"waited_share", run.waited_cycles / cycles,
		"undisturbed_rate", percentile(slice_rates, 90),
		"delay_p50_us", percentile(delays, 50) / cycles_per_us(),
		"delay_p99_us", percentile(delays, 99) / cycles_per_us(),
		"samples", run.tally.samples);
	// clang-format on
}
