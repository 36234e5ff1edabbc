#include "schema/syntax/clutter.h"
#include "schema/syntax/markup.h"

#include <libxml/parser.h>

bool looks_like_xml(const char *text)
{
	size_t name = *text == '<' ? strspn(text + 1, "abcdefghijklmnopqrstuvwxyz-:") : 0;
	const char *after = name && text[name + 1] == '>' ? text + name + 2 : "";

	/* A group's wildcard, like <ge-*> or <lo0>, may start text that is relative to a level. */
	return starts_with(text, "<?") || starts_with(text, "<!") ||
	       (name && strchr(" \t\r\n>/", text[name + 1]) && after[strspn(after, " ")] != '{');
}

void xml_read_text(struct reader *reader, const char *text, unsigned line, struct node *root,
                   const char *level)
{
	const int options = XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING |
	                    XML_PARSE_BIG_LINES | XML_PARSE_NOCDATA;
	g_autoptr(xmlDoc) document = NULL;

	reader->token = (struct token){.text = "", .line = line, .column = -1};
	if (strstr(text, "<!DOCTYPE")) {
		reader_fail(reader, NULL, "a configuration may not have a DOCTYPE");
	} else if ((document = xmlReadMemory(text, length_before_clutter(text), NULL, "UTF-8",
	                                     options))) {
		xml_read_element(reader, xmlDocGetRootElement(document), line - 1, root, level);
	} else {
		const xmlError *error = xmlGetLastError();
		g_autofree char *message = g_strchomp(g_strdup(error->message));
		reader->token.line += error->line - 1;
		reader_fail(reader, NULL, "the XML is not well formed: %s", message);
	}
}
