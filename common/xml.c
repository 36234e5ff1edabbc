#include "common/xml.h"

static xmlNode *first_from(xmlNode *node, const char *name)
{
	while (node && (node->type != XML_ELEMENT_NODE || (name && !xml_is(node, name))))
		node = node->next;
	return node;
}

static const char *first_text(const xmlNode *node)
{
	while (node && node->type != XML_TEXT_NODE && node->type != XML_CDATA_SECTION_NODE)
		node = node->next;
	return node ? (const char *)node->content : "";
}

xmlNode *xml_child(const xmlNode *parent, const char *name)
{
	return parent ? first_from(parent->children, name) : NULL;
}

xmlNode *xml_next(const xmlNode *node, const char *name)
{
	return node ? first_from(node->next, name) : NULL;
}

const char *xml_content(const xmlNode *node)
{
	return node ? first_text(node->children) : NULL;
}

const char *xml_text(const xmlNode *parent, const char *name)
{
	return xml_content(xml_child(parent, name));
}

const char *xml_attribute(const xmlNode *node, const char *name)
{
	const xmlAttr *attribute = node ? xmlHasProp(node, BAD_CAST name) : NULL;

	return attribute ? first_text(attribute->children) : NULL;
}
