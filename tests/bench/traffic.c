/* savin-bench-traffic DEVICE DEVICE [TAP_FD TAP_FD]: the benchmark's generator.
 *
 * It stands in two cables. Each line of standard input is an order:
 *
 *	{"port": 0 or 1, "file": PATH, "size": BYTES, "seconds": N}
 *
 * It sends the file's frames over and over, at least once, as fast as the port
 * takes them, and answers with a line that says what came out of the other port.
 * Its frames end in "LOAD", or in "DENY" if they must not pass. All others are
 * relayed to and from the TAPs, so that ARP and the routing protocols are real. */
#include "common/channel.h"
#include "fwdd/port/drivers.h"

#include <poll.h>

#define SAMPLES 256
#define SAMPLE_EVERY 16381 /* a prime, so that samples fall on all flows */
#define RELAY_EVERY_US 2000
#define DRAIN_US 20000

struct cables {
	struct frame_pools pools;
	struct ports ports;
	int taps[2];
};

struct run {
	unsigned port;
	const char *frames;
	size_t size, count;
	uint64_t sent, offers, refusals;
	uint64_t received, misdirected, probes_passed, next_sample;
	json_t *samples;
};

static bool ends_with(const struct rte_mbuf *frame, const char mark[4])
{
	return !memcmp(rte_pktmbuf_mtod_offset(frame, char *, frame->data_len - 4), mark, 4);
}

static void keep_sample(struct run *run, const struct rte_mbuf *frame)
{
	g_autofree char *text = g_base64_encode(rte_pktmbuf_mtod(frame, void *), frame->data_len);

	if (json_array_size(run->samples) == SAMPLES)
		json_array_remove(run->samples, 0);
	json_array_append_new(run->samples, json_string(text));
	run->next_sample += SAMPLE_EVERY;
}

static unsigned receive(struct cables *cables, unsigned port, struct run *run)
{
	struct rte_mbuf *frames[PORT_BURST];
	unsigned count = port_receive(cables->ports.port[port], 0, frames, PORT_BURST);

	for (unsigned i = 0; i < count; i++)
		if (ends_with(frames[i], "LOAD")) {
			if (port == run->port)
				run->misdirected++;
			else if (run->received++ == run->next_sample)
				keep_sample(run, frames[i]);
		} else if (ends_with(frames[i], "DENY")) {
			run->probes_passed++;
		} else if (cables->taps[port] >= 0 &&
		           write(cables->taps[port], rte_pktmbuf_mtod(frames[i], void *),
		                 frames[i]->data_len) < 0) {
			g_error("cannot relay a frame: %s", g_strerror(errno));
		}
	rte_pktmbuf_free_bulk(frames, count);
	return count;
}

static void relay(struct cables *cables, struct run *run)
{
	for (unsigned port = 0; port < 2; port++) {
		char bytes[RTE_MBUF_DEFAULT_DATAROOM];
		struct rte_mbuf *frame;
		for (ssize_t size; (size = read(cables->taps[port], bytes, sizeof bytes)) > 0 &&
		                   (frame = frame_new(&cables->pools, size));) {
			memcpy(rte_pktmbuf_append(frame, size), bytes, size);
			port_send(cables->ports.port[port], 0, &frame, 1);
		}
		receive(cables, port, run);
	}
}

/* What the port refuses is offered again, so that no flow is skipped. */
static void offer(struct cables *cables, struct run *run)
{
	struct port *port = cables->ports.port[run->port];
	struct rte_mbuf *frames[PORT_BURST];
	size_t next = run->sent % run->count;

	if (rte_pktmbuf_alloc_bulk(cables->pools.standard, frames, PORT_BURST))
		return;
	for (unsigned i = 0; i < PORT_BURST; i++, next = next + 1 < run->count ? next + 1 : 0) {
		frames[i]->pkt_len = frames[i]->data_len = run->size;
		rte_memcpy(rte_pktmbuf_mtod(frames[i], void *), run->frames + next * run->size,
		           run->size);
	}

	unsigned taken = port->driver->send(port, 0, frames, PORT_BURST);
	rte_pktmbuf_free_bulk(frames + taken, PORT_BURST - taken);
	run->sent += taken;
	run->offers++;
	run->refusals += taken < PORT_BURST;
}

/* Returns how long it sent for, in microseconds. */
static int64_t load(struct cables *cables, struct run *run, int64_t duration)
{
	int64_t began = g_get_monotonic_time(), now = began, relayed = began;

	while (now - began < duration || run->sent < run->count) {
		for (unsigned i = 0; i < 16; i++) {
			while (receive(cables, !run->port, run) == PORT_BURST)
				;
			offer(cables, run);
		}
		now = g_get_monotonic_time();
		if (now - relayed > RELAY_EVERY_US) {
			relay(cables, run);
			relayed = now;
		}
	}
	for (int64_t last = now; g_get_monotonic_time() - last < DRAIN_US;)
		if (receive(cables, !run->port, run))
			last = g_get_monotonic_time();
	return now - began;
}

static void obey(struct cables *cables, const json_t *order)
{
	g_autofree char *frames = NULL;
	g_autoptr(GError) error = NULL;
	size_t bytes, size = json_get_integer(order, "size");

	if (!g_file_get_contents(json_get_string(order, "file"), &frames, &bytes, &error))
		g_error("%s", error->message);

	struct run run = {json_get_integer(order, "port"), frames, size, bytes / size,
	                  .samples = json_array()};
	int64_t took = load(cables, &run, json_number_value(json_object_get(order, "seconds")) * 1e6);
	// clang-format off
	g_autoptr(json_t) answer = json_pack("{sf sI sI sI sf so}",
		"seconds", took / 1e6, "received", run.received, "misdirected", run.misdirected,
		"probes_passed", run.probes_passed, "refused_share", (double)run.refusals / run.offers,
		"samples", run.samples);
	// clang-format on
	g_autofree char *line = json_dumps(answer, 0);
	g_print("%s\n", line);
}

static void serve(struct cables *cables)
{
	g_autoptr(channel_t) orders = channel_new(STDIN_FILENO, 0);

	for (;;) {
		while (poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, RELAY_EVERY_US / 1000) == 0)
			relay(cables, &(struct run){.next_sample = UINT64_MAX});

		g_autoptr(json_t) order = channel_receive(orders, NULL);
		if (!order)
			return;
		obey(cables, order);
	}
}

int main(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	struct cables cables = {.taps = {-1, -1}};

	if (argc != 3 && argc != 5) {
		g_printerr("Usage: savin-bench-traffic DEVICE DEVICE [TAP_FD TAP_FD]\n");
		return EXIT_FAILURE;
	}
	for (int i = 3; i < argc; i++)
		cables.taps[i - 3] = g_ascii_strtoll(argv[i], NULL, 10);
	if (!frames_start(&cables.pools, (char *[]){argv[1], argv[2], NULL}, 1, &error) ||
	    !ports_open(&cables.ports, "access", argv[1], &cables.pools, 1, &error) ||
	    !ports_open(&cables.ports, "core", argv[2], &cables.pools, 1, &error)) {
		g_printerr("savin-bench-traffic: %s\n", error->message);
		return EXIT_FAILURE;
	}
	serve(&cables);
	_exit(EXIT_SUCCESS);
}
