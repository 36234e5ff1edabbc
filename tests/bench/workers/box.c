#include "tests/bench/workers/box.h"

#include "common/error.h"
#include "fwdd/compile/backend.h"
#include "fwdd/control/snapshot_build.h"
#include "fwdd/host/queues.h"
#include "fwdd/port/virtual.h"
#include "fwdd/route/rib.h"
#include "schema/effective.h"
#include "schema/load.h"

static const char *const port_names[] = {"ge-0/0/0", "ge-0/0/1"};

static unsigned discard(struct port *port, unsigned queue G_GNUC_UNUSED, struct rte_mbuf **frames,
                        unsigned count)
{
	frames_free(port->pools, frames, count);
	return count;
}

static void add_ports(struct box *box)
{
	static const struct port_driver driver = {.name = "bench", .send = discard};
	static struct port ports[G_N_ELEMENTS(port_names)];

	for (unsigned i = 0; i < G_N_ELEMENTS(ports); i++) {
		ports[i] = (struct port){&driver, .pools = &box->pools, .index = i,
		                         .mac = {{2, 0, 0, 0, 0, i}}};
		box->ports.port[box->ports.count++] = &ports[i];
	}
	ports_add_virtual(&box->ports);
}

static struct snapshot *compile(const char *configuration, GError **error)
{
	static const struct chassis chassis = {port_names, G_N_ELEMENTS(port_names), MAX_WORKERS};
	g_autoptr(report_t) report = report_new();
	g_autoptr(tree_t) written =
		tree_load(NULL, configuration, strlen(configuration), NULL, report);
	g_autoptr(tree_t) tree = written ? tree_effective(written, report) : NULL;
	g_autoptr(network_t) network = tree ? network_read(tree_root(tree), NULL, report) : NULL;
	g_autoptr(GBytes) plan = tree ? forwarding_prepare(tree_root(tree), network, report) : NULL;
	g_autofree char *errors = report_errors_text(report);

	if (report_failed(report)) {
		fail(error, "%s", errors);
		return NULL;
	}
	return snapshot_build(plan, &chassis, NULL, error);
}

bool box_start(struct box *box, const char *configuration, GError **error)
{
	*box = (struct box){0};
	if (!frames_start(&box->pools, (char *[]){NULL}, 2, error) ||
	    !(box->snapshot = compile(configuration, error)))
		return false;
	add_ports(box);
	box->host = host_queues_new();
	box->rib = rib_new(NULL);
	rib_configure(box->rib, box->snapshot);
	list_foreach(unit, box->snapshot->units)
		rib_set_unit(box->rib, unit->id, unit->id, true);
	rib_publish(box->rib);
	return true;
}

void box_route(struct box *box, const char *prefix, const char *unit_name, const char *gateway,
               uint32_t label)
{
	const struct unit *unit = snapshot_unit_named(box->snapshot, unit_name);
	struct feed_record record = {FEED_ROUTE, FEED_FORWARD, AF_INET, .hop_count = 1};
	struct feed_hop hop = {.ifindex = unit->id, AF_INET, label != 0, .labels = {label}};
	struct ip_prefix network;

	ip_parse(prefix, &network);
	record.prefix_length = network.length;
	memcpy(record.prefix, network.bytes, sizeof(record.prefix));
	g_strlcpy(record.instance, unit->instance->linux_name, FEED_NAME_SIZE);
	g_strlcpy(hop.instance, unit->instance->linux_name, FEED_NAME_SIZE);
	inet_pton(AF_INET, gateway, hop.gateway);
	rib_feed(box->rib, &record, &hop);
	rib_set_neighbour(box->rib, unit->id, AF_INET, hop.gateway,
	                  &(struct rte_ether_addr){{2, 1}});
	rib_publish(box->rib);
}

void box_restart(struct box *box, unsigned workers, uint32_t max_sessions)
{
	g_clear_pointer(&box->pipeline, pipeline_free);
	box->pipeline = pipeline_new(&(struct pipeline_options){
		.workers = workers,
		.max_sessions = max_sessions,
		.secret = 1,
		.pools = &box->pools,
		.ports = &box->ports,
		.fib = rib_fib(box->rib),
		.host = box->host,
	});
}
