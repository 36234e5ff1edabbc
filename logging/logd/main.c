/* savin-logd: writes records to files and sends them to syslog servers.
 *
 * It is a process of its own so that a slow disk or a costly `match` stalls
 * nothing but the log. */
#include "common/array.h"
#include "common/unix_socket.h"
#include "logging/logd/sink.h"
#include "logging/protocol.h"

#include <sys/stat.h>

static void read_plan(GPtrArray *sinks)
{
	g_autoptr(json_t) plan = json_load_file(LOGGING_PLAN, 0, NULL);
	json_t *sink;
	size_t i;

	g_ptr_array_set_size(sinks, 0);
	json_array_foreach(plan, i, sink)
		g_ptr_array_add(sinks, sink_new(sink));
}

static void deliver(const json_t *record, const GPtrArray *sinks)
{
	g_autoptr(GDateTime) now = g_date_time_new_now_utc();
	char host[HOST_NAME_MAX + 1] = "";

	gethostname(host, sizeof host);
	array_foreach(struct sink, sink, sinks)
		sink_offer(sink, record, now, host);
}

int main(void)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(GPtrArray) sinks = g_ptr_array_new_with_free_func((GDestroyNotify)sink_free);
	int fd = unix_listen(LOGD_SOCKET, SOCK_DGRAM, MGMTD_GID, 0660, &error);

	if (fd < 0) {
		g_printerr("%s\n", error->message);
		return EXIT_FAILURE;
	}
	umask(007);
	read_plan(sinks);
	for (;;) {
		char datagram[LARGEST_RECORD];
		ssize_t size = recv(fd, datagram, sizeof datagram, 0);
		g_autoptr(json_t) message = json_loadb(datagram, MAX(size, 0), 0, NULL);

		if (json_object_size(message) > 0)
			deliver(message, sinks);
		else
			read_plan(sinks);
	}
}
