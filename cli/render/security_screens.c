#include "cli/render/render.h"

static void print_statistics(struct page *page, const xmlNode *statistics)
{
	page_printf(page, "Screen statistics:\n\n%-46s %s\n", "IDS attack type", "Statistics");
	xml_foreach(counter, statistics, NULL)
		page_printf(page, "  %-44s %s\n", field(counter, "name"), field(counter, "count"));
}

LAYOUT("get-ids-statistics", {"ids-statistics", .print = print_statistics});
