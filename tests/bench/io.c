/* savin-bench-io DEVICE DEVICE: the limit that the ports set.
 *
 * It passes frames from each of fwdd's own ports to the other, and does nothing
 * else. For each line of standard input it prints its counters, as fwdd's
 * `workers` request does. */
#include "fwdd/port/drivers.h"

#include <inttypes.h>
#include <rte_cycles.h>
#include <stdatomic.h>

struct wire {
	struct ports ports;
	_Atomic uint64_t received, busy_cycles;
};

static unsigned pass(struct port *from, struct port *to)
{
	struct rte_mbuf *frames[PORT_BURST];
	unsigned count = port_receive(from, 0, frames, PORT_BURST);

	port_send(to, 0, frames, count);
	return count;
}

static void *forward(void *context)
{
	struct wire *wire = context;
	struct port *const *port = wire->ports.port;

	rte_thread_register();
	for (uint64_t began = rte_rdtsc();;) {
		unsigned count = pass(port[0], port[1]) + pass(port[1], port[0]);
		uint64_t ended = rte_rdtsc();

		if (count) {
			atomic_store_explicit(&wire->received, wire->received + count,
			                      memory_order_relaxed);
			atomic_store_explicit(&wire->busy_cycles, wire->busy_cycles + ended - began,
			                      memory_order_relaxed);
		}
		began = ended;
	}
	return NULL;
}

int main(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	struct frame_pools pools;
	struct wire wire = {0};

	if (argc != 3 || !frames_start(&pools, argv + 1, 1, &error) ||
	    !ports_open(&wire.ports, "access", argv[1], &pools, 1, &error) ||
	    !ports_open(&wire.ports, "core", argv[2], &pools, 1, &error)) {
		g_printerr("%s\n", error ? error->message : "Usage: savin-bench-io DEVICE DEVICE");
		return EXIT_FAILURE;
	}
	g_thread_unref(g_thread_new("io", forward, &wire));
	for (int byte; (byte = getchar()) != EOF;)
		if (byte == '\n')
			g_print("{\"received\":%" PRIu64 ",\"busy_cycles\":%" PRIu64 "}\n",
			        wire.received, wire.busy_cycles);
	_exit(EXIT_SUCCESS);
}
