/* show bgp. */
#include "cli/render/render.h"

/* Savin does not damp routes, so the last four columns are always zero. */
static void print_bgp_totals(struct page *page, const xmlNode *summary)
{
	page_printf(page, "Groups: %s Peers: %s Down peers: %s\n", field(summary, "group-count"),
	            field(summary, "peer-count"), field(summary, "down-peer-count"));
	page_printf(page, "Table          Tot Paths  Act Paths Suppressed    History Damp State"
	                  "    Pending\n");
	xml_foreach(table, summary, "bgp-rib")
		page_printf(page, "%s\n%24s %10s %10d %10d %10d %10d\n", field(table, "name"),
		            field(table, "total-prefix-count"), field(table, "active-prefix-count"),
		            0, 0, 0, 0);
}

static void print_bgp_peer(struct page *page, const xmlNode *peer)
{
	const char *state = field(peer, "peer-state");

	page_printf(page, "%-15s %11s %10s %10s %7s %7s %11s %s\n", field(peer, "peer-address"),
	            field(peer, "peer-as"), field(peer, "input-messages"),
	            field(peer, "output-messages"), field(peer, "route-queue-count"),
	            field(peer, "flap-count"), field(peer, "elapsed-time"),
	            g_str_equal(state, "Established") ? "Establ" : state);
	xml_foreach(table, peer, "bgp-rib")
		page_printf(page, "  %s: %s/%s/%s/%s\n", field(table, "name"),
		            field(table, "active-prefix-count"),
		            field(table, "received-prefix-count"),
		            field(table, "accepted-prefix-count"),
		            field(table, "suppressed-prefix-count"));
}

LAYOUT("get-bgp-summary-information", {"bgp-information", .head = print_bgp_totals},
       {"bgp-peer",
        .heading = "Peer                     AS      InPkt     OutPkt    OutQ   Flaps Last Up/Dwn "
                   "State|#Active/Received/Accepted/Damped...\n",
        .print = print_bgp_peer});

/* Prints nothing if there is no such child. */
static void print_line(struct page *page, const char *label, const xmlNode *node, const char *name)
{
	if (xml_child(node, name))
		page_printf(page, "  %s: %s\n", label, field(node, name));
}

static void print_options(struct page *page, const xmlNode *options)
{
	if (xml_child(options, "export-policy"))
		page_printf(page, "  Export: [ %s ]\n", field(options, "export-policy"));
	if (xml_child(options, "import-policy"))
		page_printf(page, "  Import: [ %s ]\n", field(options, "import-policy"));
	if (xml_child(options, "authentication-configured"))
		page_printf(page, "  Authentication key is configured\n");
	print_line(page, "Address families configured", options, "address-families");
	print_line(page, "Holdtime", options, "holdtime");
}

static void print_session(struct page *page, const xmlNode *peer)
{
	page_printf(page, "  Peer ID: %-15s Local ID: %-15s Active Holdtime: %s\n",
	            field(peer, "peer-id"), field(peer, "local-id"),
	            field(peer, "active-holdtime"));
	print_line(page, "Keepalive Interval", peer, "keepalive-interval");
	print_line(page, "BFD", peer, "bfd-operational-state");
	xml_foreach(table, peer, "bgp-rib")
		page_printf(page,
		            "  Table %s\n"
		            "    Active prefixes:              %s\n"
		            "    Received prefixes:            %s\n"
		            "    Accepted prefixes:            %s\n"
		            "    Advertised prefixes:          %s\n",
		            field(table, "name"), field(table, "active-prefix-count"),
		            field(table, "received-prefix-count"),
		            field(table, "accepted-prefix-count"),
		            field(table, "advertised-prefix-count"));
	page_printf(page, "  Input messages:  Total %-8s Updates %s\n",
	            field(peer, "input-messages"), field(peer, "input-updates"));
	page_printf(page, "  Output messages: Total %-8s Updates %s\n",
	            field(peer, "output-messages"), field(peer, "output-updates"));
}

static void print_neighbor(struct page *page, const xmlNode *peer)
{
	page_printf(page, "Peer: %s AS %s Local: %s AS %s\n", field(peer, "peer-address"),
	            field(peer, "peer-as"), field(peer, "local-address"), field(peer, "local-as"));
	print_line(page, "Description", peer, "description");
	page_printf(page, "  Group: %-21s Routing-Instance: %s\n", field(peer, "peer-group"),
	            field(peer, "peer-cfg-rti"));
	page_printf(page, "  Type: %s    State: %s\n", field(peer, "peer-type"),
	            field(peer, "peer-state"));
	print_line(page, "Last Error", peer, "last-error");
	print_options(page, xml_child(peer, "bgp-option-information"));
	print_line(page, "Number of flaps", peer, "flap-count");
	if (xml_child(peer, "peer-id"))
		print_session(page, peer);
	page_printf(page, "\n");
}

LAYOUT("get-bgp-neighbor-information", {"bgp-peer", .print = print_neighbor});
