/* show system, show ntp, traceroute and monitor interface. */
#include "cli/render/render.h"

static void print_load(struct page *page, const xmlNode *load)
{
	const char *users = field(load, "active-user-count");

	page_printf(page, "Up %s, %s user%s, load averages: %s, %s, %s\n", field(load, "up-time"),
	            users, g_str_equal(users, "1") ? "" : "s", field(load, "load-average-1"),
	            field(load, "load-average-5"), field(load, "load-average-15"));
}

static void print_moment(struct page *page, const char *label, const xmlNode *moment)
{
	if (moment)
		page_printf(page, "%s: %s (%s ago)%s%s\n", label, field(moment, "date-time"),
		            field(moment, "time-length"), xml_child(moment, "user") ? " by " : "",
		            field(moment, "user"));
}

static void print_uptime(struct page *page, const xmlNode *uptime)
{
	page_printf(page, "Current time: %s\nTime Source: %s\n",
	            field(xml_child(uptime, "current-time"), "date-time"),
	            field(uptime, "time-source"));
	print_moment(page, "System booted", xml_child(uptime, "system-booted-time"));
	print_moment(page, "Protocols started", xml_child(uptime, "protocols-started-time"));
	print_moment(page, "Last configured", xml_child(uptime, "last-configured-time"));
	print_load(page, xml_child(uptime, "uptime-information"));
}

LAYOUT("get-system-uptime-information", {"system-uptime-information", .print = print_uptime});

static void print_user(struct page *page, const xmlNode *user)
{
	page_printf(page, "%-12s %-7s %-16s %-16.16s %-9s %s\n", field(user, "user"),
	            field(user, "tty"), field(user, "from"), field(user, "login-time"),
	            field(user, "idle-time"), field(user, "command"));
}

LAYOUT("get-system-users-information", {"uptime-information", .head = print_load},
       {"user-entry",
        .heading = "USER         TTY     FROM             LOGIN@           IDLE      WHAT\n",
        .print = print_user});

static void print_filesystem(struct page *page, const xmlNode *filesystem)
{
	static const char *const sizes[] = {"total-blocks", "used-blocks", "available-blocks"};

	page_printf(page, "%-14s", field(filesystem, "filesystem-name"));
	for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
		double size = g_ascii_strtod(field(filesystem, sizes[i]), NULL) / 2;
		const char *unit = "KMGT";

		for (; size >= 1000 && unit[1]; unit++)
			size /= 1024;
		page_printf(page, " %8.1f%c", size, *unit);
	}
	page_printf(page, " %8s%%  %s\n", field(filesystem, "used-percent"),
	            field(filesystem, "mounted-on"));
}

LAYOUT("get-system-storage",
       {"filesystem",
        .heading = "Filesystem          Size      Used     Avail  Capacity  Mounted on\n",
        .print = print_filesystem});

static void print_alarm_count(struct page *page, const xmlNode *summary)
{
	page_printf(page, "%s alarms currently active\n",
	            xml_text(summary, "active-alarm-count") ?: "No");
}

static void print_alarm(struct page *page, const xmlNode *alarm)
{
	page_printf(page, "%-6s %s\n", field(alarm, "alarm-class"),
	            field(alarm, "alarm-description"));
}

LAYOUT("get-system-alarm-information", {"alarm-summary", .print = print_alarm_count},
       {"alarm-detail", .heading = "Class  Description\n", .print = print_alarm});

static void print_lockout(struct page *page, const xmlNode *lockout)
{
	page_printf(page, "%-20s %-25s %s\n", field(lockout, "user"),
	            field(lockout, "lockout-start"), field(lockout, "lockout-end"));
}

LAYOUT("get-login-lockout-information",
       {"lockout", .heading = "User                 Lockout start             Lockout end\n",
        .print = print_lockout});

static void print_authorization(struct page *page, const xmlNode *user)
{
	unsigned count = 0;

	page_printf(page, "Current user: '%s' class '%s'\nPermissions:", field(user, "user"),
	            field(user, "user-class"));
	xml_foreach(permission, user, "permission")
		page_printf(page, "%s%-19s", count++ % 4 ? "" : "\n    ", xml_content(permission));
	page_printf(page, "\n");
	xml_foreach(pattern, user, NULL)
		if (g_str_has_prefix((const char *)pattern->name, "allow-") ||
		    g_str_has_prefix((const char *)pattern->name, "deny-"))
			page_printf(page, "%s: %s\n", pattern->name, xml_content(pattern));
}

LAYOUT("get-authorization-information",
       {"authorization-information", .print = print_authorization});

static void print_association(struct page *page, const xmlNode *source)
{
	page_printf(page, "%s%-25s %-6s %2s %5s %5s %5s %11s %9s\n", field(source, "state"),
	            field(source, "remote"), field(source, "type"), field(source, "stratum"),
	            field(source, "when"), field(source, "poll"), field(source, "reach"),
	            field(source, "offset"), field(source, "error"));
}

LAYOUT("get-ntp-associations",
       {"ntp-association",
        .heading = " remote                    type   st  when  poll reach   offset ms  error ms\n",
        .print = print_association});

static void print_ntp_status(struct page *page, const xmlNode *status)
{
	page_printf(page, "Status: %s\nReference: %s, stratum %s\n", field(status, "leap"),
	            field(status, "reference"), field(status, "stratum"));
	page_printf(page, "Offset: %s ms, frequency: %s ppm\n", field(status, "offset"),
	            field(status, "frequency"));
	page_printf(page, "Root delay: %s ms, root dispersion: %s ms\n",
	            field(status, "root-delay"), field(status, "root-dispersion"));
	page_printf(page, "Sets the machine's clock: %s\n", field(status, "sets-clock"));
}

LAYOUT("get-ntp-status", {"ntp-status", .print = print_ntp_status});

static void print_trace_target(struct page *page, const xmlNode *hops)
{
	page_printf(page, "traceroute to %s (%s), %s hops max\n",
	            field(hops->parent, "target-host"), field(hops->parent, "target-ip"),
	            xml_content(hops));
}

static void print_hop(struct page *page, const xmlNode *hop)
{
	const char *last = "";

	if (!xml_child(hop, "probe-result"))
		return;
	page_printf(page, "%2s", field(hop, "ttl-value"));
	xml_foreach(probe, hop, "probe-result") {
		const char *address = xml_text(probe, "ip-address");

		if (!address) {
			page_printf(page, "  *");
			continue;
		}
		if (!g_str_equal(address, last))
			page_printf(page, "  %s", last = address);
		page_printf(page, "  %.3f ms", g_ascii_strtod(field(probe, "rtt"), NULL) / 1000);
		if (xml_child(probe, "probe-reached"))
			page_printf(page, " (%s)", field(probe, "probe-reached"));
	}
	page_printf(page, "\n");
}

LAYOUT("traceroute", {"max-hop-index", .print = print_trace_target}, {"hop", .print = print_hop});

static void print_sample(struct page *page, const xmlNode *sample)
{
	const char *time = strchr(field(sample, "date-time"), ' ');

	page_printf(page, "%.8s %-13s %-4s %11s %8s %11s %11s %8s %11s\n", time ? time + 1 : "",
	            field(sample, "name"), field(sample, "oper-status"),
	            field(sample, "input-packets"), field(sample, "input-pps"),
	            field(sample, "input-bps"), field(sample, "output-packets"),
	            field(sample, "output-pps"), field(sample, "output-bps"));
}

LAYOUT("monitor-interface", {"interface-sample",
                             .heading = "Time     Interface     Link  In packets      pps         "
                                        "bps Out packets      pps         bps\n",
                             .print = print_sample});
