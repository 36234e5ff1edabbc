/* Messages on a client's socket: XML documents, each followed by a delimiter. */
#pragma once

#include "common/reply.h"
#include "common/xml.h"

struct inbox {
	int fd;
	GString *received; /* what has come and is not yet a whole message */
};

/* Waits for the next message. Returns NULL with an error for one that is longer
 * than `limit` or is not sound, after which the next can be read; and NULL with
 * no error once the client has sent its last. */
xmlDoc *message_receive(struct inbox *inbox, size_t limit, GError **error);

/* Starts a message with this root element. Writes block while the client does not read. */
struct reply *message_begin(int fd, const char *element);

/* Closes what is open, frees the reply, and sends the delimiter. */
void message_end(struct reply *reply, int fd);
