/* show route instance and show security flow workers. */
#include "cli/render/render.h"

static void print_instance(struct page *page, const xmlNode *instance)
{
	page_printf(page, "%-20s %-15s", field(instance, "instance-name"),
	            field(instance, "instance-type"));
	xml_foreach(unit, instance, "instance-interface")
		page_printf(page, " %s", field(unit, "interface-name"));
	page_printf(page, "\n");
}

LAYOUT("get-instance-information",
       {"instance-core", .heading = "Instance             Type            Interfaces\n",
        .print = print_instance});

static void print_worker(struct page *page, const xmlNode *worker)
{
	page_printf(page, "%-6s %16s %10s %16s\n", field(worker, "worker-id"),
	            field(worker, "worker-packets"), field(worker, "worker-sessions"),
	            field(worker, "worker-busy-seconds"));
}

LAYOUT("get-flow-worker-information",
       {"flow-worker", .heading = "Worker          Packets   Sessions     Seconds busy\n",
        .print = print_worker});
