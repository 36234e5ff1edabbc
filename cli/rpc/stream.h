/* Parses one XML message as it arrives, and shows each element to a visitor.
 *
 * The document holds only the elements that the visitor keeps, so a reply of any
 * length can be read in bounded memory. An element's text is there when it closes. */
#pragma once

#include "common/xml.h"

struct visitor {
	/* Both may be NULL, and then the whole document is kept. */
	void (*open)(void *context, const xmlNode *element);
	/* Returns whether to keep the element. */
	bool (*close)(void *context, const xmlNode *element);
	/* If not NULL, says whether the rest of the message is still wanted. */
	bool (*wanted)(void *context);
	void *context;
};

struct stream;

struct stream *stream_new(const struct visitor *visitor);
void stream_feed(struct stream *stream, const char *bytes, size_t size);

/* Frees the stream and returns what was kept; NULL if the message was not whole. */
xmlDoc *stream_finish(struct stream *stream);

/* Visits an element that is in memory already. Nothing is freed. */
void visit_element(const struct visitor *visitor, const xmlNode *element);
