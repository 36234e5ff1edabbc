/* Where one message ends and the next begins, in both ways of RFC 6242: a
 * delimiter after each message, or counted chunks. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define MESSAGE_DELIMITER "]]>]]>"

struct inbox {
	int fd;
	GString *received; /* what has come and is not yet part of a message */
	bool chunked;
	/* If not NULL, waits before each read, and returns false to end the input. */
	bool (*wait)(void *context);
	void *context;
	bool lost; /* after a bad chunk, nothing says where the next message begins */
};

/* Waits for the next message. One that is longer than `limit` is read to its end,
 * and only its start is kept. That, or a bad chunk, also sets `error`.
 * Returns NULL once the sender has sent its last. */
GString *inbox_take(struct inbox *inbox, size_t limit, GError **error);

/* These block while the other end does not read, and return false once it is gone. */
bool frame_write(int fd, bool chunked, const char *bytes, size_t size);
bool frame_end(int fd, bool chunked);
