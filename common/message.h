/* The XML documents that clients send, and the answers to them. */
#pragma once

#include "common/framing.h"
#include "common/reply.h"
#include "common/xml.h"

#define JUNOS_NAMESPACE "http://xml.juniper.net/junos/*/junos"

/* Refuses whatever could reach outside the text, or take memory out of proportion.
 * The document has no comments, so they split no element's text. */
xmlDoc *message_parse(const GString *text, GError **error);

/* Takes and parses the next message. Returns NULL with an error for one that is
 * refused, after which the next can be read; and NULL with no error at the end. */
xmlDoc *message_receive(struct inbox *inbox, size_t limit, GError **error);

/* Starts a message with this root element. Writes block while the client does not read. */
struct reply *message_begin(int fd, bool chunked, const char *element);

/* Closes what is open, frees the reply, and ends the frame. */
void message_end(struct reply *reply, int fd, bool chunked);
