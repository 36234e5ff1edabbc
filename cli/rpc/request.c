#include "cli/rpc/request.h"

#include <libxml/chvalid.h>

xmlNode *request_new(const char *name, const char *text)
{
	xmlNode *request = xmlNewNode(NULL, BAD_CAST name);

	xmlNodeAddContent(request, BAD_CAST text);
	return request;
}

xmlNode *request_add(xmlNode *request, const char *name, const char *text)
{
	return xmlAddChild(request, request_new(name, text));
}

void request_set(xmlNode *request, const char *attribute, const char *value)
{
	if (value && *value)
		xmlSetProp(request, BAD_CAST attribute, BAD_CAST value);
}

const char *request_find_unfit(const char *text, size_t size)
{
	const char *valid_end;

	g_utf8_validate_len(text, size, &valid_end);
	for (const char *next = text; next < valid_end; next = g_utf8_next_char(next)) {
		gunichar character = g_utf8_get_char(next);

		if (!xmlIsCharQ(character))
			return next;
	}
	return valid_end < text + size ? valid_end : NULL;
}
