/* Junos's XML, and its JSON, which is the same elements in other brackets.
 *
 * Below a keyword X that the schema does not describe, the words become
 *
 *     <X><word/></X>                   for keywords,
 *     <X>word</X>                      for a value, and
 *     <X><name>word</name> ... </X>    for a name, or for a word that fits neither.
 *
 * Where there is no such X, the element is called "word". */
#pragma once

#include "common/reply.h"
#include "common/xml.h"
#include "schema/reading/reader.h"

#define COMMENT_ELEMENT "junos:comment"

/* What JSON must know of an element, kept in its `_private`. */
enum element_shape {
	SHAPE_REPEATS = 1 << 0,
	SHAPE_NUMBER = 1 << 1,
};

/* The node that an element of xml_document_of stands for; NULL for a key or an annotation. */
static inline const struct node *element_node(const xmlNode *element)
{
	return element->psvi;
}

xmlDoc *xml_document_of(const struct node *root);
char *xml_print(xmlDoc *document);
char *json_print(const xmlDoc *document);
void xml_write_children(struct reply *reply, const xmlNode *parent);

bool looks_like_xml(const char *text);
bool looks_like_json(const char *text);

/* The reader lends its rigour and its report. `line` is the number of the text's first. */
void xml_read_element(struct reader *reader, const xmlNode *element, unsigned line_offset,
                      struct node *root, const char *level);
void xml_read_text(struct reader *reader, const char *text, unsigned line, struct node *root,
                   const char *level);
void json_read_text(struct reader *reader, const char *text, unsigned line, struct node *root,
                    const char *level);
