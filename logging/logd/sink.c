#include "logging/logd/sink.h"

#include "common/error.h"
#include "common/netns.h"
#include "logging/logd/format.h"
#include "logging/protocol.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <netdb.h>
#include <sys/statvfs.h>
#include <syslog.h>

/* Logs stop short of filling the disk, so that a commit still has room. */
#define RESERVED_DISK (64 << 20)

typedef struct addrinfo addrinfo_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(addrinfo_t, freeaddrinfo)

struct sink {
	json_t *plan;
	GRegex *match; /* or NULL */
	bool inverted;
	int fd;
	bool failing;
};

struct sink *sink_new(json_t *plan)
{
	struct sink *sink = g_new(struct sink, 1);
	const char *match = json_get_string(plan, "match");

	*sink = (struct sink){json_incref(plan), .inverted = match && *match == '!', .fd = -1};
	if (match)
		sink->match = g_regex_new(match + sink->inverted, G_REGEX_OPTIMIZE, 0, NULL);
	return sink;
}

void sink_free(struct sink *sink)
{
	json_decref(sink->plan);
	g_clear_pointer(&sink->match, g_regex_unref);
	g_clear_fd(&sink->fd, NULL);
	g_free(sink);
}

/* NAME becomes NAME.0, that becomes NAME.1, and so on. */
static void rotate(const char *path, int files)
{
	for (int age = files - 1; age >= 0; age--) {
		g_autofree char *older = g_strdup_printf("%s.%d", path, age);
		g_autofree char *newer =
			age ? g_strdup_printf("%s.%d", path, age - 1) : g_strdup(path);
		g_rename(newer, older);
	}
}

static bool write_to_file(struct sink *sink, const char *line, GError **error)
{
	g_autofree char *path =
		g_build_filename(SYSLOG_DIR, json_get_string(sink->plan, "file"), NULL);
	struct statvfs disk;

	if (statvfs(SYSLOG_DIR, &disk) == 0 && disk.f_bavail * disk.f_frsize < RESERVED_DISK)
		return fail(error, "%s: the disk is nearly full", path);
	if (sink->fd < 0)
		sink->fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0660);
	if (sink->fd < 0 || dprintf(sink->fd, "%s\n", line) < 0)
		return fail_errno(error, "cannot write %s", path);
	if (lseek(sink->fd, 0, SEEK_CUR) >= json_get_integer(sink->plan, "size")) {
		g_clear_fd(&sink->fd, NULL);
		rotate(path, json_get_integer(sink->plan, "files"));
	}
	return true;
}

static struct addrinfo *udp_address(const char *address, json_int_t port)
{
	const struct addrinfo hints = {.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_DGRAM};
	g_autofree char *service = g_strdup_printf("%lld", port);
	struct addrinfo *result = NULL;

	if (address)
		getaddrinfo(address, service, &hints, &result);
	return result;
}

static int open_socket(const json_t *plan, int family, GError **error)
{
	g_autoptr(netns_visit_t) visit =
		netns_enter_instance(json_get_string(plan, "instance"), error);
	if (!visit)
		return -1;

	g_autoptr(addrinfo_t) source = udp_address(json_get_string(plan, "source"), 0);
	g_autofd int fd = socket(family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
	if (fd < 0 || (source && bind(fd, source->ai_addr, source->ai_addrlen) < 0)) {
		fail_errno(error, "cannot send from %s",
		           json_get_string(plan, "source") ?: "any address");
		return -1;
	}
	return g_steal_fd(&fd);
}

/* The socket is not connected, so each record takes the route and source of its moment. */
static bool send_to_server(struct sink *sink, const char *line, GError **error)
{
	const char *address = json_get_string(sink->plan, "address");
	g_autoptr(addrinfo_t) server = udp_address(address, json_get_integer(sink->plan, "port"));

	if (sink->fd < 0 && (sink->fd = open_socket(sink->plan, server->ai_family, error)) < 0)
		return false;
	return sendto(sink->fd, line, strlen(line), 0, server->ai_addr, server->ai_addrlen) >= 0 ||
	       fail_errno(error, "cannot send to %s", address);
}

void sink_offer(struct sink *sink, const json_t *record, GDateTime *time, const char *host)
{
	const json_t *plan = sink->plan;
	int severity = json_get_integer(record, "severity");
	if (severity > json_get_integer(plan, "severity") ||
	    !json_get_bool(plan, json_get_string(record, "category")))
		return;

	bool structured = json_get_bool(plan, "structured"), file = json_object_get(plan, "file");
	g_autofree char *line =
		structured ? format_structured(record, time, host, json_get_bool(plan, "brief"))
			   : format_plain(record, time, host);
	if (sink->match && g_regex_match(sink->match, line, 0, NULL) == sink->inverted)
		return;

	g_autofree char *whole = g_strdup_printf("<%d>%s", LOG_USER | severity, line);
	g_autoptr(GError) error = NULL;
	bool written = file ? write_to_file(sink, structured ? whole : line, &error)
	                    : send_to_server(sink, whole, &error);
	if (!written && !sink->failing)
		g_printerr("%s\n", error->message);
	sink->failing = !written;
}
