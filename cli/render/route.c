/* show route and show route summary. */
#include "cli/render/render.h"

#define DESTINATION_WIDTH 18

static void print_totals(struct page *page, const xmlNode *table)
{
	page_printf(page, "\n%s: %s destinations, %s routes (%s active, %s holddown, %s hidden)\n",
	            field(table, "table-name"), field(table, "destination-count"),
	            field(table, "total-route-count"), field(table, "active-route-count"),
	            field(table, "holddown-route-count"), field(table, "hidden-route-count"));
}

/* Prints `label` and the child's text, if there is such a child. */
static void print_part(struct page *page, const char *label, const xmlNode *node, const char *name)
{
	if (xml_child(node, name))
		page_printf(page, "%s%s", label, field(node, name));
}

static void print_hop(struct page *page, const xmlNode *hop)
{
	page_printf(page, "%20s%s ", "", xml_child(hop, "selected-next-hop") ? ">" : " ");
	print_part(page, " Local via ", hop, "nh-local-interface");
	print_part(page, " to table ", hop, "nh-table");
	print_part(page, " to ", hop, "to");
	print_part(page, " via ", hop, "via");
	print_part(page, ", ", hop, "mpls-label");
	page_printf(page, "\n");
}

static void print_entry(struct page *page, const char *destination, const xmlNode *entry)
{
	page_printf(page, "%-*s %1s[%s/%s]", DESTINATION_WIDTH, destination,
	            field(entry, "active-tag"), field(entry, "protocol-name"),
	            field(entry, "preference"));
	print_part(page, " ", entry, "age");
	print_part(page, ", metric ", entry, "metric");
	print_part(page, ", MED ", entry, "med");
	print_part(page, ", localpref ", entry, "local-preference");
	print_part(page, ", from ", entry, "learned-from");
	page_printf(page, "\n");
	if (xml_child(entry, "as-path"))
		page_printf(page, "%22sAS path: %s, validation-state: %s\n", "",
		            field(entry, "as-path"), field(entry, "validation-state"));
	if (!xml_child(entry, "nh") && xml_child(entry, "nh-type"))
		page_printf(page, "%23s%s\n", "", field(entry, "nh-type"));
	xml_foreach(hop, entry, "nh")
		print_hop(page, hop);
}

static void print_destination(struct page *page, const xmlNode *record)
{
	const char *destination = field(record, "rt-destination");

	if (strlen(destination) > DESTINATION_WIDTH) {
		page_printf(page, "%s\n", destination);
		destination = "";
	}
	xml_foreach(entry, record, "rt-entry") {
		print_entry(page, destination, entry);
		destination = "";
	}
}

LAYOUT("get-route-information", {"route-table", .head = print_totals},
       {"rt", .heading = "+ = Active Route, - = Last Active, * = Both\n\n",
        .print = print_destination});

LAYOUT("get-route-summary-information", {"route-table", .print = print_totals});
