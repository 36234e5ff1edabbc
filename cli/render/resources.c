/* show chassis routing-engine and show system memory. */
#include "cli/render/labelled.h"

static void print_engine(struct page *page, const xmlNode *engine)
{
	page_printf(page, "Routing Engine status:\n");
	print_labelled(page, "    %-30s %s\n", engine,
	               LABELS({"Model", "model"}, {"DRAM", "memory-dram-size"}));
	print_labelled(page, "    %-30s %s percent\n", engine,
	               LABELS({"Memory utilization", "memory-buffer-utilization"}));
	page_printf(page, "    CPU utilization:\n");
	print_labelled(
		page, "      %-28s %s percent\n", engine,
		LABELS({"User", "cpu-user"}, {"Kernel", "cpu-system"}, {"Idle", "cpu-idle"}));
	page_printf(page, "    %-30s %s, %s, %s\n", "Load averages (1, 5, 15 min)",
	            field(engine, "load-average-one"), field(engine, "load-average-five"),
	            field(engine, "load-average-fifteen"));
}

LAYOUT("get-route-engine-information", {"route-engine", .print = print_engine});

static void print_memory(struct page *page, const xmlNode *summary)
{
	page_printf(page, "System memory usage distribution:\n");
	print_labelled(page, "%20s: %10s Kbytes\n", summary,
	               LABELS({"Total memory", "system-memory-total"},
	                      {"Free memory", "system-memory-free"}));
}

LAYOUT("get-system-memory-information",
       {"system-memory-summary-information", .print = print_memory});
