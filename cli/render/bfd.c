/* show bfd session. */
#include "cli/render/render.h"

static void print_session(struct page *page, const xmlNode *session)
{
	page_printf(page, "%-24s %-9s %-14s %-9s %-9s %s\n", field(session, "session-neighbor"),
	            field(session, "session-state"), field(session, "session-interface"),
	            field(session, "session-detection-time"),
	            field(session, "session-transmission-interval"),
	            field(session, "session-adaptive-multiplier"));
}

static void print_total(struct page *page, const xmlNode *count)
{
	page_printf(page, "\n%s sessions\n", xml_content(count));
}

LAYOUT("get-bfd-session-information",
       {"bfd-session",
        .heading = "                                                  Detect    Transmit\n"
                   "Address                  State     Interface      Time      Interval  "
                   "Multiplier\n",
        .print = print_session},
       {"sessions", .print = print_total});
