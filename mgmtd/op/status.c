/* show system uptime, users, storage and processes. */
#include "common/accounts.h"
#include "common/process.h"
#include "mgmtd/op/administration.h"
#include "mgmtd/op/ntp.h"
#include "mgmtd/rpc/elements.h"
#include "mgmtd/rpc/session.h"
#include "routing/supervisor/request.h"

#include <sys/stat.h>
#include <sys/statvfs.h>

#define MINUTE 60
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)
#define BLOCK_SIZE 512
#define START_TIME_FIELD 19 /* of /proc/PID/stat, after the name */

static void write_number(struct reply *reply, const char *element, const char *attribute,
                         gint64 number, const char *text)
{
	g_autofree char *digits = g_strdup_printf("%" G_GINT64_FORMAT, number);

	reply_open(reply, element);
	reply_attribute(reply, attribute, digits);
	reply_content(reply, text);
	reply_close(reply);
}

static void write_duration(struct reply *reply, const char *element, gint64 seconds)
{
	int days = seconds / DAY, hours = seconds % DAY / HOUR, minutes = seconds % HOUR / MINUTE;
	g_autofree char *text =
		days ? g_strdup_printf("%dd %02d:%02d", days, hours, minutes)
		     : g_strdup_printf("%02d:%02d:%02d", hours, minutes, (int)(seconds % MINUTE));

	write_number(reply, element, "junos:seconds", seconds, text);
}

/* Leaves the element open. */
static void write_moment(struct reply *reply, const char *element, gint64 age)
{
	reply_open(reply, element);
	reply_time(reply, "date-time", time(NULL) - age);
	write_duration(reply, "time-length", MAX(age, 0));
}

/* The age of the router's process 1, which no step of the clock changes. */
static gint64 router_age(void)
{
	g_autofree char *text = NULL;
	struct timespec now;

	if (!g_file_get_contents("/proc/1/stat", &text, NULL, NULL))
		return 0;
	g_auto(GStrv) fields = g_strsplit(strrchr(text, ')') + 2, " ", -1);
	clock_gettime(CLOCK_BOOTTIME, &now);
	return now.tv_sec -
	       g_ascii_strtoll(fields[START_TIME_FIELD], NULL, 10) / sysconf(_SC_CLK_TCK);
}

static void write_load(struct reply *reply, unsigned users)
{
	double load[3] = {0};

	getloadavg(load, G_N_ELEMENTS(load));
	reply_time(reply, "date-time", time(NULL));
	write_duration(reply, "up-time", router_age());
	reply_uint(reply, "active-user-count", users);
	reply_printf(reply, "load-average-1", "%.2f", load[0]);
	reply_printf(reply, "load-average-5", "%.2f", load[1]);
	reply_printf(reply, "load-average-15", "%.2f", load[2]);
}

bool show_uptime(struct call *call, GError **error)
{
	g_autoptr(GPtrArray) history = store_history(call->session->server->store, error);
	g_autoptr(GArray) users = roster_presences(&call->session->server->roster);
	struct reply *reply = call->reply;
	struct stat routing;

	if (!history)
		return false;
	reply_open(reply, "system-uptime-information");
	reply_open(reply, "current-time");
	reply_time(reply, "date-time", time(NULL));
	reply_close(reply);
	reply_text(reply, "time-source",
	           ntp_is_synchronized(call->config) ? "NTP CLOCK" : "LOCAL CLOCK");
	write_moment(reply, "system-booted-time", router_age());
	reply_close(reply);
	if (stat(FRR_SUPERVISOR_SOCKET, &routing) == 0) {
		write_moment(reply, "protocols-started-time",
		             MIN(time(NULL) - routing.st_mtime, router_age()));
		reply_close(reply);
	}

	const struct revision *head = history->pdata[0];
	write_moment(reply, "last-configured-time", time(NULL) - head->time);
	reply_text(reply, "user", head->user);
	reply_close(reply);
	reply_open(reply, "uptime-information");
	write_load(reply, users->len);
	return true;
}

bool show_users(struct call *call, GError **error G_GNUC_UNUSED)
{
	g_autoptr(GArray) users = roster_presences(&call->session->server->roster);
	struct reply *reply = call->reply;

	reply_open(reply, "system-users-information");
	reply_open(reply, "uptime-information");
	write_load(reply, users->len);
	reply_open(reply, "user-table");
	for (unsigned i = 0; i < users->len; i++) {
		const struct presence *user = &g_array_index(users, struct presence, i);

		reply_open(reply, "user-entry");
		reply_text(reply, "user", user->user);
		reply_text(reply, "tty", *user->terminal ? user->terminal : "-");
		reply_text(reply, "from", *user->from ? user->from : "-");
		reply_time(reply, "login-time", user->since);
		write_duration(reply, "idle-time", MAX(time(NULL) - user->last_active, 0));
		/* The commands of others are for those who may read the log. */
		reply_text(reply, "command",
		           login_class_permits(call->class, PERMIT_TRACE) && *user->command
		                   ? user->command
		                   : "-");
		reply_close(reply);
	}
	return true;
}

static void write_blocks(struct reply *reply, const char *element, uint64_t bytes)
{
	g_autofree char *size = g_format_size_full(bytes, G_FORMAT_SIZE_IEC_UNITS);
	g_autofree char *blocks = g_strdup_printf("%" G_GUINT64_FORMAT, bytes / BLOCK_SIZE);

	reply_open(reply, element);
	reply_attribute(reply, "junos:format", size);
	reply_content(reply, blocks);
	reply_close(reply);
}

bool show_storage(struct call *call, GError **error G_GNUC_UNUSED)
{
	static const char *const places[][2] = {
		{"software", "/usr"}, {"configuration", CONFIG_DIR}, {"logs", LOG_DIR},
		{"homes", HOME_DIR},  {"temporary", "/var/tmp"},
	};
	struct statvfs disk;

	reply_open(call->reply, "system-storage-information");
	for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
		if (statvfs(places[i][1], &disk) < 0)
			continue;
		uint64_t used = disk.f_blocks - disk.f_bfree;
		reply_open(call->reply, "filesystem");
		reply_text(call->reply, "filesystem-name", places[i][0]);
		write_blocks(call->reply, "total-blocks", disk.f_blocks * disk.f_frsize);
		write_blocks(call->reply, "used-blocks", used * disk.f_frsize);
		write_blocks(call->reply, "available-blocks", disk.f_bavail * disk.f_frsize);
		reply_uint(call->reply, "used-percent", used * 100 / MAX(used + disk.f_bavail, 1));
		reply_text(call->reply, "mounted-on", places[i][1]);
		reply_close(call->reply);
	}
	return true;
}

/* Without their arguments, which may hold a password. */
bool show_processes(struct call *call, GError **error)
{
	g_autofree char *table = process_output(
		xml_child(call->request, "extensive")
			? ARGV("ps", "-eww", "--sort=-pcpu", "-o",
	                       "pid,user:12,nlwp,pcpu,pmem,vsz,rss,stat,etime,time,comm")
			: ARGV("ps", "-eww", "-o", "pid,user:12,stat,time,comm"),
		error);

	reply_text(call->reply, "output", table);
	return table;
}
