/* The neighbours of OSPF, LDP and BGP. */
#include "cli/render/render.h"

static void print_ospf_neighbor(struct page *page, const xmlNode *neighbor)
{
	page_printf(page, "%-16s %-22s %-15s %-16s %3s %5s\n", field(neighbor, "neighbor-address"),
	            field(neighbor, "interface-name"), field(neighbor, "ospf-neighbor-state"),
	            field(neighbor, "neighbor-id"), field(neighbor, "neighbor-priority"),
	            field(neighbor, "activity-timer"));
}

LAYOUT("get-ospf-neighbor-information", {"ospf-neighbor",
                                         .heading = "Address          Interface              State "
                                                    "          ID               Pri  Dead\n",
                                         .print = print_ospf_neighbor});

static void print_ospf_interface(struct page *page, const xmlNode *interface)
{
	page_printf(page, "%-19s %-7s %-15s %-15s %-15s %4s\n", field(interface, "interface-name"),
	            field(interface, "ospf-interface-state"), field(interface, "ospf-area"),
	            field(interface, "dr-id"), field(interface, "bdr-id"),
	            field(interface, "neighbor-count"));
}

LAYOUT("get-ospf-interface-information", {"ospf-interface",
                                          .heading = "Interface           State   Area            "
                                                     "DR ID           BDR ID          Nbrs\n",
                                          .print = print_ospf_interface});

static void print_ldp_neighbor(struct page *page, const xmlNode *neighbor)
{
	page_printf(page, "%-35s %-15s %-20s %s\n", field(neighbor, "ldp-neighbor-address"),
	            field(neighbor, "interface-name"), field(neighbor, "ldp-label-space-id"),
	            field(neighbor, "ldp-remaining-time"));
}

LAYOUT("get-ldp-neighbor-information", {"ldp-neighbor",
                                        .heading = "Address                             Interface  "
                                                   "     Label space ID     Hold time\n",
                                        .print = print_ldp_neighbor});

static void print_ldp_session(struct page *page, const xmlNode *session)
{
	page_printf(page, "%-35s %-11s %-13s %-10s %s\n", field(session, "ldp-neighbor-address"),
	            field(session, "ldp-session-state"), field(session, "ldp-connection-state"),
	            field(session, "ldp-remaining-time"), field(session, "ldp-session-adv-mode"));
}

LAYOUT("get-ldp-session-information", {"ldp-session",
                                       .heading = "  Address                           State       "
                                                  "Connection  Hold time  Adv. Mode\n",
                                       .print = print_ldp_session});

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
