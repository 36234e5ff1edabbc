#include "mgmtd/rpc/message.h"

#include "common/error.h"

#include <errno.h>
#include <libxml/SAX2.h>
#include <libxml/parserInternals.h>
#include <sys/socket.h>
#include <unistd.h>

#define DELIMITER "]]>]]>"
#define DELIMITER_SIZE (sizeof DELIMITER - 1)
#define READ_SIZE 65536
/* Room for the deepest configuration, inside its call. */
#define MAX_NESTING 128

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlParserCtxt, xmlFreeParserCtxt)

static void refuse(xmlParserCtxt *parser, const char *reason)
{
	parser->_private = (void *)reason;
	xmlStopParser(parser);
}

/* Without a document type there are no entities, external or expanding. */
static void on_doctype(void *parser, const xmlChar *name G_GNUC_UNUSED,
                       const xmlChar *public_id G_GNUC_UNUSED,
                       const xmlChar *system_id G_GNUC_UNUSED)
{
	refuse(parser, "a request may not have a DOCTYPE");
}

static void on_element(void *context, const xmlChar *name, const xmlChar *prefix,
                       const xmlChar *uri, int namespace_count, const xmlChar **namespaces,
                       int attribute_count, int default_count, const xmlChar **attributes)
{
	xmlParserCtxt *parser = context;

	if (parser->nodeNr >= MAX_NESTING)
		refuse(parser, "the request is nested too deeply");
	else
		xmlSAX2StartElementNs(parser, name, prefix, uri, namespace_count, namespaces,
		                      attribute_count, default_count, attributes);
}

static xmlDoc *parse(const char *text, size_t size, GError **error)
{
	const int options = XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_NOCDATA |
	                    XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_BIG_LINES;
	g_autoptr(xmlParserCtxt) parser = xmlNewParserCtxt();

	for (; size && g_ascii_isspace(*text); size--)
		text++;
	parser->sax->internalSubset = on_doctype;
	parser->sax->startElementNs = on_element;
	g_autoptr(xmlDoc) document = xmlCtxtReadMemory(parser, text, size, NULL, NULL, options);
	if (parser->_private) {
		fail(error, "%s", (const char *)parser->_private);
		return NULL;
	}
	if (!document) {
		g_autofree char *cause = g_strdup(parser->lastError.message ?: "it is empty");
		fail(error, "the request is not well-formed XML: %s", g_strchomp(cause));
	}
	return g_steal_pointer(&document);
}

static bool read_more(struct inbox *inbox)
{
	char bytes[READ_SIZE];
	ssize_t size = TEMP_FAILURE_RETRY(read(inbox->fd, bytes, sizeof bytes));

	if (size > 0)
		g_string_append_len(inbox->received, bytes, size);
	return size > 0;
}

/* Reads until a delimiter has come, and returns its offset, or -1. What exceeds
 * the limit is dropped as it comes, and counted. */
static ssize_t find_delimiter(struct inbox *inbox, size_t limit, size_t *dropped)
{
	GString *received = inbox->received;
	size_t searched = 0;
	const char *found;

	while (!(found = memmem(received->str + searched, received->len - searched, DELIMITER,
	                        DELIMITER_SIZE))) {
		searched = received->len - MIN(received->len, DELIMITER_SIZE);
		if (*dropped + searched > limit) {
			g_string_erase(received, 0, searched);
			*dropped += searched;
			searched = 0;
		}
		if (!read_more(inbox))
			return -1;
	}
	return found - received->str;
}

xmlDoc *message_receive(struct inbox *inbox, size_t limit, GError **error)
{
	size_t dropped = 0;
	ssize_t size = find_delimiter(inbox, limit, &dropped);
	if (size < 0)
		return NULL;

	/* A new buffer takes the rest, so an idle session does not keep a large one. */
	g_autoptr(GString) message = inbox->received;
	size_t used = size + DELIMITER_SIZE;
	inbox->received = g_string_new_len(message->str + used, message->len - used);
	if (dropped + size > limit) {
		g_autofree char *most = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
		fail(error, "the request is larger than the limit of %s", most);
		return NULL;
	}
	return parse(message->str, size, error);
}

static bool send_all(const char *bytes, size_t size, void *context)
{
	int fd = GPOINTER_TO_INT(context);

	while (size) {
		ssize_t sent = TEMP_FAILURE_RETRY(send(fd, bytes, size, MSG_NOSIGNAL));
		if (sent < 0)
			return false;
		bytes += sent;
		size -= sent;
	}
	return true;
}

struct reply *message_begin(int fd, const char *element)
{
	struct reply *reply = reply_new(send_all, GINT_TO_POINTER(fd));

	reply_open(reply, element);
	return reply;
}

void message_end(struct reply *reply, int fd)
{
	reply_finish(reply);
	send_all(DELIMITER, DELIMITER_SIZE, GINT_TO_POINTER(fd));
}
