#include "mgmtd/system/sockets.h"

#include "common/channel.h"
#include "common/error.h"
#include "common/paths.h"
#include "common/unix_socket.h"

#define TIMEOUT_MS (30 * 1000)

int instance_socket(const struct network_instance *instance, const char *kind, GError **error)
{
	int connection = unix_connect(PRIVD_SOCKET, SOCK_STREAM, TIMEOUT_MS, error);
	if (connection < 0)
		return -1;

	g_autoptr(channel_t) channel = channel_new(connection, TIMEOUT_MS);
	channel_send(channel, json_pack("{ss ss ss}", "request", "socket", "instance",
	                                instance->linux_name, "kind", kind));
	int fd = unix_receive_fd(connection);
	if (fd < 0) {
		g_autoptr(json_t) answer = channel_receive(channel, error);
		if (answer)
			fail(error, "%s", json_get_string(answer, "error") ?: "no socket arrived");
	}
	return fd;
}

netlink_t *instance_netlink(const struct network_instance *instance, GError **error)
{
	if (instance->type == INSTANCE_DEFAULT)
		return netlink_open(error);

	int fd = instance_socket(instance, "netlink", error);
	return fd < 0 ? NULL : mnl_socket_fdopen(fd);
}
