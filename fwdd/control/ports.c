/* The requests for the counters of ports and of workers. */
#include "fwdd/control/forwarder.h"
#include "fwdd/control/links.h"
#include "fwdd/control/loop.h"
#include "fwdd/inspect.h"
#include "fwdd/snapshot/snapshot.h"

#include <rte_cycles.h>

struct reading {
	const struct links *links;
	const char *name;
	struct port *port;
	struct port_link link;
	unsigned worker;
	struct port_counters sum;
	GPtrArray *units;
	struct unit_traffic *traffic; /* of each of `units` */
	bool *up;                     /* likewise */
};

static void read_link(void *context)
{
	struct reading *reading = context;

	reading->link = reading->port->driver->link(reading->port);
	for (unsigned i = 0; i < reading->units->len; i++)
		reading->up[i] = links_unit_is_up(reading->links, reading->units->pdata[i]);
}

static void add_traffic(struct traffic *sum, struct traffic traffic)
{
	sum->packets += traffic.packets;
	sum->bytes += traffic.bytes;
}

static void read_worker(struct worker *worker, void *context)
{
	struct reading *reading = context;
	const struct port_counters *counters = &reading->port->counters[reading->worker];

	reading->sum.input_packets += counters->input_packets;
	reading->sum.input_bytes += counters->input_bytes;
	reading->sum.input_drops += counters->input_drops;
	reading->sum.output_packets += counters->output_packets;
	reading->sum.output_bytes += counters->output_bytes;
	reading->sum.output_drops += counters->output_drops;
	for (unsigned i = 0; i < reading->units->len; i++) {
		const struct unit *unit = reading->units->pdata[i];
		struct unit_traffic traffic = worker_unit_traffic(worker, unit->id);
		add_traffic(&reading->traffic[i].input, traffic.input);
		add_traffic(&reading->traffic[i].output, traffic.output);
	}
}

static json_t *unit_rows(const struct reading *reading)
{
	json_t *rows = json_array();

	for (unsigned i = 0; i < reading->units->len; i++) {
		const struct unit *unit = reading->units->pdata[i];
		struct unit_traffic traffic = reading->traffic[i];
		json_array_append_new(rows, json_pack("{ss sb sI sI sI sI}", "unit", unit->name,
		                                      "link", reading->up[i], "input_packets",
		                                      traffic.input.packets, "input_bytes",
		                                      traffic.input.bytes, "output_packets",
		                                      traffic.output.packets, "output_bytes",
		                                      traffic.output.bytes));
	}
	return rows;
}

static json_t *port_row(const struct reading *reading)
{
	const struct port *port = reading->port;
	const struct port_counters *sum = &reading->sum;
	char mac[RTE_ETHER_ADDR_FMT_SIZE];

	g_snprintf(mac, sizeof mac, "%02x:%02x:%02x:%02x:%02x:%02x",
	           RTE_ETHER_ADDR_BYTES(&port->mac));
	// clang-format off
	return json_pack("{ss ss ss ss sb si sI sI sI sI sI sI so}",
		"port", reading->name, "device", port->device, "driver", port->driver->name, "mac", mac,
		"link", reading->link.up, "speed", reading->link.speed,
		"input_packets", sum->input_packets, "input_bytes", sum->input_bytes,
		"output_packets", sum->output_packets, "output_bytes", sum->output_bytes,
		"input_drops", sum->input_drops + reading->link.missed,
		"output_drops", sum->output_drops, "units", unit_rows(reading));
	// clang-format on
}

static json_t *read_port(struct forwarder *forwarder, const struct snapshot *snapshot,
                         struct port *port, const char *name)
{
	g_autoptr(GPtrArray) units = g_ptr_array_new();

	if (snapshot)
		list_foreach(unit, snapshot->units)
			if (unit->port == port->index)
				g_ptr_array_add(units, unit);

	g_autofree struct unit_traffic *traffic = g_new0(struct unit_traffic, units->len);
	g_autofree bool *up = g_new0(bool, units->len);
	struct reading reading = {forwarder->links,   name,    port, .units = units,
	                          .traffic = traffic, .up = up};
	forwarder_control(read_link, &reading);
	for (; reading.worker < forwarder->worker_count; reading.worker++)
		forwarder_visit(forwarder, reading.worker, read_worker, &reading);
	return port_row(&reading);
}

static void list_virtual_ports(struct request *request, const struct snapshot *snapshot)
{
	g_autoptr(GHashTable) slots = g_hash_table_new(g_str_hash, g_str_equal);
	struct port *const *ports = request->forwarder->ports.port;
	GHashTableIter each;
	void *name, *port;

	slot_foreach(slot, snapshot->ethernet.bundles)
		g_hash_table_insert(slots, (char *)snapshot->ethernet.by_slot[slot]->name,
		                    ports[slot]);
	list_foreach(unit, snapshot->units)
		if (unit->port >= MAX_PORTS && unit->port != PORT_ABSENT)
			g_hash_table_insert(slots, (char *)unit->port_name, ports[unit->port]);
	for (g_hash_table_iter_init(&each, slots); g_hash_table_iter_next(&each, &name, &port);)
		channel_send(request->channel, read_port(request->forwarder, snapshot, port, name));
}

static bool list_ports(struct request *request, GError **error G_GNUC_UNUSED)
{
	struct forwarder *forwarder = request->forwarder;
	const struct snapshot *snapshot = forwarder_hold_snapshot(forwarder);

	for (unsigned i = 0; i < forwarder->ports.count; i++)
		channel_send(request->channel,
		             read_port(forwarder, snapshot, forwarder->ports.port[i],
		                       forwarder->ports.port[i]->name));
	if (snapshot)
		list_virtual_ports(request, snapshot);
	forwarder_release_snapshot(forwarder, snapshot);
	return true;
}

struct load {
	const struct loop *loop;
	struct worker_counters counters;
	uint64_t busy_cycles;
};

static void read_load(struct worker *worker, void *context)
{
	struct load *load = context;

	load->counters = *worker_counters(worker);
	load->busy_cycles = loop_busy_cycles(load->loop);
}

static bool list_workers(struct request *request, GError **error G_GNUC_UNUSED)
{
	for (unsigned i = 0; i < request->forwarder->worker_count; i++) {
		struct load load = {request->forwarder->loops[i]};
		forwarder_visit(request->forwarder, i, read_load, &load);
		channel_send(request->channel,
		             json_pack("{si sI sI sI sI}", "worker", i, "cycles_per_second",
		                       rte_get_tsc_hz(), "received", load.counters.received,
		                       "sessions", load.counters.sessions, "busy_cycles",
		                       load.busy_cycles));
	}
	return true;
}

const struct request_handler port_requests[] = {
	{"ports", list_ports},
	{"workers", list_workers},
	{0},
};
