#include "cli/render/render.h"

static void print_counts(struct page *page, const xmlNode *filter, const char *title,
                         const char *element, const char *name)
{
	if (xml_child(filter, element))
		page_printf(page, "%s:\n%-40s %18s %20s\n", title, "Name", "Bytes", "Packets");
	xml_foreach(counter, filter, element)
		page_printf(page, "%-40s %18s %20s\n", field(counter, name),
		            field(counter, "byte-count"), field(counter, "packet-count"));
}

static void print_filter(struct page *page, const xmlNode *filter)
{
	page_printf(page, "\nFilter: %s\n", field(filter, "filter-name"));
	print_counts(page, filter, "Counters", "counter", "counter-name");
	print_counts(page, filter, "Policers", "policer", "policer-name");
}

LAYOUT("get-firewall-information", {"filter-information", .print = print_filter});

static void print_packet(struct page *page, const xmlNode *packet)
{
	page_printf(page, "%-9s %-15s %-6s %-14s %-8s %-24s %s\n", field(packet, "time"),
	            field(packet, "filter-name"), field(packet, "action-name"),
	            field(packet, "interface-name"), field(packet, "protocol-name"),
	            field(packet, "source-address"), field(packet, "destination-address"));
}

LAYOUT("get-firewall-log-information",
       {"log-information",
        .heading =
                "Time      Filter          Action Interface      Protocol Src Addr                 "
                "Dest Addr\n",
        .print = print_packet});
