#include "cli/files/copy.h"

#include "common/error.h"

#include <sys/socket.h>

static bool write_all(int fd, const char *bytes, ssize_t size)
{
	for (ssize_t written; size > 0; bytes += written, size -= written) {
		/* A far end that has gone must not end the CLI with SIGPIPE. */
		written = send(fd, bytes, size, MSG_NOSIGNAL);
		if (written < 0 && errno == ENOTSOCK)
			written = write(fd, bytes, size);
		if (written < 0)
			return false;
	}
	return true;
}

bool copy_bytes(struct terminal *terminal, int from, int to, GError **error)
{
	char bytes[65536];

	while (terminal_wait(terminal, from, FOR_EVER) == WAIT_READY) {
		ssize_t size = read(from, bytes, sizeof bytes);

		if (size == 0)
			return true;
		if (size < 0 || !write_all(to, bytes, size))
			return fail_errno(error, "the copy failed");
	}
	return fail(error, "the copy was interrupted");
}
