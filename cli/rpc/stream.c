#include "cli/rpc/stream.h"

#include <libxml/parser.h>

struct stream {
	const struct visitor *visitor;
	xmlParserCtxt *parser;
	xmlDoc *document;
	xmlNode *current;
	GString *text; /* since the last tag */
	bool at_leaf;  /* the last tag opened an element */
};

/* Prefixes stay part of the names, and xmlns stays an attribute, as they are to be shown. */
static void start_element(void *context, const xmlChar *name, const xmlChar **attributes)
{
	struct stream *stream = context;
	xmlNode *element = xmlNewDocNode(stream->document, NULL, name, NULL);

	for (; attributes && attributes[0]; attributes += 2)
		xmlNewProp(element, attributes[0], attributes[1]);
	stream->current = xmlAddChild(stream->current, element);
	stream->at_leaf = true;
	g_string_truncate(stream->text, 0);
	if (stream->visitor->open)
		stream->visitor->open(stream->visitor->context, element);
}

static void end_element(void *context, const xmlChar *name G_GNUC_UNUSED)
{
	struct stream *stream = context;
	xmlNode *element = stream->current;

	if (stream->at_leaf)
		xmlNodeAddContentLen(element, BAD_CAST stream->text->str, stream->text->len);
	stream->at_leaf = false;
	stream->current = element->parent;
	if (stream->visitor->close && !stream->visitor->close(stream->visitor->context, element)) {
		xmlUnlinkNode(element);
		xmlFreeNode(element);
	}
}

static void characters(void *context, const xmlChar *text, int size)
{
	struct stream *stream = context;

	if (stream->at_leaf)
		g_string_append_len(stream->text, (const char *)text, size);
}

struct stream *stream_new(const struct visitor *visitor)
{
	xmlSAXHandler handler = {
		.startElement = start_element, .endElement = end_element, .characters = characters};
	struct stream *stream = g_new0(struct stream, 1);

	stream->visitor = visitor;
	stream->document = xmlNewDoc(NULL);
	stream->current = (xmlNode *)stream->document;
	stream->text = g_string_new(NULL);
	stream->parser = xmlCreatePushParserCtxt(&handler, stream, NULL, 0, NULL);
	xmlCtxtUseOptions(stream->parser, XML_PARSE_HUGE | XML_PARSE_NOENT | XML_PARSE_NONET);
	return stream;
}

void stream_feed(struct stream *stream, const char *bytes, size_t size)
{
	xmlParseChunk(stream->parser, bytes, size, false);
}

xmlDoc *stream_finish(struct stream *stream)
{
	xmlDoc *document = stream->document;

	if (xmlParseChunk(stream->parser, NULL, 0, true) != 0 || !stream->parser->wellFormed)
		g_clear_pointer(&document, xmlFreeDoc);
	xmlFreeParserCtxt(stream->parser);
	g_string_free(stream->text, true);
	g_free(stream);
	return document;
}

void visit_element(const struct visitor *visitor, const xmlNode *element)
{
	visitor->open(visitor->context, element);
	xml_foreach(child, element, NULL)
		visit_element(visitor, child);
	visitor->close(visitor->context, element);
}
