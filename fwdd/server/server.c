#include "fwdd/server/server.h"

#include "common/error.h"

#include <glib-unix.h>
#include <sys/socket.h>

#define REQUEST_TIMEOUT_MS 60000

static const struct request_handler *const subjects[] = {
	ethernet_requests, filter_requests, plan_requests,
	port_requests,     route_requests,  security_requests,
};

static bool dispatch(struct request *request, GError **error)
{
	const char *name = json_get_string(request->arguments, "request") ?: "";

	for (size_t i = 0; i < G_N_ELEMENTS(subjects); i++)
		for (const struct request_handler *handler = subjects[i]; handler->name; handler++)
			if (g_str_equal(handler->name, name))
				return handler->run(request, error);
	return fail(error, "fwdd has no request named '%s'", name);
}

static void *answer(void *context)
{
	g_autofree struct request *request = context;
	g_autoptr(channel_t) channel = request->channel;
	g_autoptr(GError) error = NULL;
	g_autoptr(json_t) arguments = channel_receive(channel, &error);

	request->arguments = arguments;
	if (arguments)
		dispatch(request, &error);
	channel_finish(channel, error);
	return NULL;
}

static gboolean on_connection(int listener, GIOCondition condition G_GNUC_UNUSED, void *forwarder)
{
	int fd = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
	if (fd < 0)
		return G_SOURCE_CONTINUE;

	struct request *request = g_new(struct request, 1);
	*request = (struct request){forwarder, NULL, channel_new(fd, REQUEST_TIMEOUT_MS)};
	g_thread_unref(g_thread_new("fwdd-request", answer, request));
	return G_SOURCE_CONTINUE;
}

void server_start(struct forwarder *forwarder, int listener)
{
	g_unix_fd_add(listener, G_IO_IN, on_connection, forwarder);
}
