/* savin-bench-traffic DEVICE DEVICE [TAP_FD TAP_FD]: the benchmark's generator.
 *
 * A device is a Linux interface, memif:SOCKET, or memif2:SOCKET for a server that
 * sends by its second ring. It prints a line once both are open, and then answers each order on its
 * standard input with another. */
#include "common/channel.h"
#include "tests/bench/traffic/run.h"

#include <poll.h>

#define RELAY_EVERY_MS 2

static void print_line(json_t *answer)
{
	g_autofree char *line = json_dumps(answer, JSON_ENCODE_ANY);

	g_print("%s\n", line);
	json_decref(answer);
}

static void serve(struct harness *harness)
{
	g_autoptr(channel_t) orders = channel_new(STDIN_FILENO, 0);
	int patience = harness->taps[0] < 0 ? -1 : RELAY_EVERY_MS;

	for (;;) {
		do {
			harness_relay(harness);
			harness_receive(harness, NULL);
		} while (poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, patience) == 0);

		g_autoptr(json_t) description = channel_receive(orders, NULL);
		if (!description)
			return;

		struct order order;
		order_read(&order, description);
		harness_receive(harness, NULL);
		print_line(run_order(harness, &order));
		order_release(&order);
	}
}

static struct cable *cable_new(const char *device, GError **error)
{
	if (g_str_has_prefix(device, "memif:"))
		return memif_cable_new(device + strlen("memif:"), false, error);
	if (g_str_has_prefix(device, "memif2:"))
		return memif_cable_new(device + strlen("memif2:"), true, error);
	return socket_cable_new(device, error);
}

int main(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	g_autofree struct endpoint *translations = g_new0(struct endpoint, 1 << TRANSLATION_BITS);
	struct harness harness = {.taps = {-1, -1}, .translations = translations};

	if (argc != 1 + PORTS && argc != 1 + 2 * PORTS) {
		g_printerr("Usage: savin-bench-traffic DEVICE DEVICE [TAP_FD TAP_FD]\n");
		return EXIT_FAILURE;
	}
	for (int port = 0; port < PORTS; port++) {
		if (argc > 1 + PORTS)
			harness.taps[port] = g_ascii_strtoll(argv[1 + PORTS + port], NULL, 10);
		if (!(harness.cables[port] = cable_new(argv[1 + port], &error))) {
			g_printerr("savin-bench-traffic: %s\n", error->message);
			return EXIT_FAILURE;
		}
	}
	print_line(json_string("ready"));
	serve(&harness);
	return EXIT_SUCCESS;
}
