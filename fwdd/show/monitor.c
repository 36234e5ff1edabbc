/* `monitor traffic` and `monitor security packet-drop`. */
#include "common/error.h"
#include "fwdd/control/forwarder.h"
#include "fwdd/monitor/watch.h"
#include "fwdd/show/flow_arguments.h"
#include "fwdd/show/show.h"
#include "fwdd/show/sighting_row.h"

#include <pcap/bpf.h>

#define USUAL_DROP_COUNT 50
#define NAP_US 50000
#define ROWS_BETWEEN_FLUSHES 256

struct monitor {
	struct answer *answer;
	struct probe *probe;
	bool refused; /* by some worker */
	uint64_t wanted;
};

static void add_probe(struct worker *worker, void *context)
{
	struct monitor *monitor = context;

	monitor->refused |= !worker_add_probe(worker, monitor->probe);
}

static void remove_probe(struct worker *worker, void *context)
{
	worker_remove_probe(worker, ((struct monitor *)context)->probe);
}

static void visit_all(struct monitor *monitor, worker_visit_fn *visit)
{
	struct forwarder *forwarder = monitor->answer->request->forwarder;

	for (unsigned worker = 0; worker < forwarder_worker_count(forwarder); worker++)
		forwarder_visit(forwarder, worker, visit, monitor);
}

static bool write_next(struct monitor *monitor)
{
	const struct ports *ports = &monitor->answer->request->forwarder->ports;
	struct sighting sighting;
	uint8_t frame[PORT_MAX_FRAME];

	if (!monitor->wanted || !probe_take(monitor->probe, &sighting, frame))
		return false;
	answer_write(monitor->answer, "packet",
	             sighting_row(&sighting, frame,
	                          sighting.port < ports->count ? ports->port[sighting.port]->name
	                                                       : NULL));
	monitor->wanted--;
	return true;
}

/* The flush also finds out, on a quiet link, that the reader has gone. */
static void write_sightings(struct monitor *monitor)
{
	while (monitor->wanted && !monitor->answer->abandoned) {
		uint64_t lost = probe_take_losses(monitor->probe);
		unsigned written = 0;

		if (lost)
			answer_write(monitor->answer, "packets-missed", json_integer(lost));
		while (written < ROWS_BETWEEN_FLUSHES && write_next(monitor))
			written++;
		answer_flush(monitor->answer);
		if (!written)
			g_usleep(NAP_US);
	}
}

static bool run_monitor(struct answer *answer, const struct interest *interest, uint64_t count,
                        GError **error)
{
	struct monitor monitor = {answer, probe_new(interest), .wanted = count ?: UINT64_MAX};

	visit_all(&monitor, add_probe);
	if (!monitor.refused) {
		answer_open(answer, "monitor-information");
		answer_write(answer, "listening-on",
		             json_string(answer_argument(answer, "interface") ?: "all data ports"));
		write_sightings(&monitor);
	}
	visit_all(&monitor, remove_probe);
	probe_free(monitor.probe);
	return !monitor.refused ||
	       fail(error, "%d monitors are running already; stop one first", MAX_PROBES);
}

static bool read_interface(const struct answer *answer, struct interest *interest, GError **error)
{
	const char *name = answer_argument(answer, "interface");
	const struct unit *unit = snapshot_unit_named(answer->snapshot, name);

	if (unit && !unit->loopback)
		interest->unit = name;
	else if (name && !interest->drops)
		interest->port = ports_find(&answer->request->forwarder->ports, name);
	return !name || interest->unit || interest->port ||
	       fail(error,
	            "%s is not a data port or a unit of one; 'show interfaces terse' lists them",
	            name);
}

ANSWER(monitor_traffic)
{
	const char *program = answer_argument(answer, "filter");
	size_t size = 0;
	g_autofree struct bpf_insn *filter =
		program ? (void *)g_base64_decode(program, &size) : NULL;
	struct interest interest = {
		.ports = {ALL_PORTS, ALL_PORTS},
		.filter = filter,
		.filter_reads_tags = answer_argument(answer, "filter-reads-tags"),
	};

	if (program && !filter_is_sound(filter, size / sizeof(*filter)))
		return fail(error, "this expression needs a loop, which could stall forwarding");
	if (answer_argument(answer, "print-hex"))
		interest.kept = MIN(number_argument(answer, "size", UINT_MAX), PORT_MAX_FRAME);
	return read_interface(answer, &interest, error) &&
	       run_monitor(answer, &interest, number_argument(answer, "count", 0), error);
}

ANSWER(monitor_drops)
{
	struct interest interest = {
		.drops = true,
		.zone = answer_argument(answer, "from-zone"),
		.ports = {ports_argument(answer, "source-port"),
	                  ports_argument(answer, "destination-port")},
		.by_protocol = answer_argument(answer, "protocol"),
		.protocol = number_argument(answer, "protocol", 0),
		.prefixes = {prefix_argument(answer, "source-prefix"),
	                     prefix_argument(answer, "destination-prefix")},
	};
	const struct zone *zone;

	return answer_zone(answer, "from-zone", &zone, error) &&
	       read_interface(answer, &interest, error) &&
	       run_monitor(answer, &interest, number_argument(answer, "count", USUAL_DROP_COUNT),
	                   error);
}
