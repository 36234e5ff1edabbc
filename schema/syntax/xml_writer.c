#include "common/message.h"
#include "schema/model/general.h"
#include "schema/syntax/layout.h"
#include "schema/syntax/markup.h"
#include "schema/type.h"

#include <libxml/xmlsave.h>

static void add_children(xmlNode *element, const struct node *parent);

static xmlNode *add_element(xmlNode *parent, const char *name, const char *text, unsigned shape)
{
	xmlNode *element = xmlNewTextChild(parent, NULL, BAD_CAST name, BAD_CAST text);

	element->_private = GUINT_TO_POINTER(shape);
	return element;
}

static xmlNode *add_tagged(xmlNode *parent, const char *name, const char *text, unsigned shape,
                           const struct node *node)
{
	if (node->comment) {
		g_autofree char *comment = g_strdup_printf("/* %s */", node->comment);
		xmlNode *top = xmlDocGetRootElement(parent->doc);
		if (!top->nsDef)
			xmlNewNs(top, BAD_CAST JUNOS_NAMESPACE, BAD_CAST "junos");
		add_element(parent, COMMENT_ELEMENT, comment, 0);
	}

	xmlNode *element = add_element(parent, name, text, shape);
	element->psvi = (void *)node;
	if (node->marks & MARK_INACTIVE)
		xmlNewProp(element, BAD_CAST "inactive", BAD_CAST "inactive");
	if (node->marks & MARK_PROTECTED)
		xmlNewProp(element, BAD_CAST "protect", BAD_CAST "protect");
	return element;
}

static unsigned shape_of(const struct argument *argument)
{
	return argument->type && g_str_equal(argument->type->name, "uint") ? SHAPE_NUMBER : 0;
}

static void add_entry(xmlNode *parent, const char *name, const struct node *entry)
{
	const struct statement *statement = entry->statement;
	xmlNode *element = add_tagged(parent, name, NULL, SHAPE_REPEATS, entry);

	for (unsigned i = 0; i < statement->argument_count; i++)
		add_element(element,
		            statement_is_terminal(statement) ? "name"
		                                             : statement->arguments[i].element,
		            entry->keys[i], shape_of(&statement->arguments[i]));
	add_children(element, entry);
}

static bool is_element_named(const struct statement *parent, const char *name)
{
	for (unsigned i = 0; i < parent->argument_count; i++)
		if (g_str_equal(parent->arguments[i].element, name))
			return true;
	return statement_with_element(parent, name);
}

static bool can_be_element(const struct node *word)
{
	const struct node *parent = word->parent;
	const char *name = word->keys[0];

	return looks_like_keyword(name) && !g_str_equal(name, "name") &&
	       !g_str_equal(name, "word") && !is_element_named(parent->statement, name) &&
	       !(vocabulary_usage(general_keyword(parent), name) & USAGE_UNTYPED);
}

static bool all_can_be_elements(const struct series *words)
{
	for (const struct node *word = words->first; word; word = word->next)
		if (!can_be_element(word))
			return false;
	return true;
}

static bool holds_keywords(const struct node *node, const struct series *words)
{
	return !(general_usage(node) & (USAGE_NAMED | USAGE_VALUE | USAGE_VALUES)) &&
	       node_layout(node) != LAYOUT_INLINE && all_can_be_elements(words);
}

static bool is_plain_value(const struct node *word)
{
	return !word->children && !node_has_tags(word) &&
	       word->keys[0][strspn(word->keys[0], " \t\n")];
}

static void add_general(xmlNode *parent, const struct node *node)
{
	const char *name = node_word(node);
	const struct series *words = node->children;
	unsigned usage = general_usage(node);

	if (!words || words->statement->kind != STATEMENT_WORD || holds_keywords(node, words)) {
		add_children(add_tagged(parent, name, NULL, 0, node), node);
		return;
	}

	unsigned shape = words->length > 1 || usage & USAGE_VALUES ? SHAPE_REPEATS : 0;
	bool named = usage & (USAGE_NAMED | USAGE_BLOCK);
	if (words->length == 1 && !named && is_plain_value(words->first)) {
		add_tagged(parent, name, words->first->keys[0], shape, node);
		return;
	}
	if (node_has_tags(node))
		add_tagged(parent, name, NULL, SHAPE_REPEATS, node);
	for (const struct node *word = words->first; word; word = word->next)
		if (!named && is_plain_value(word))
			add_tagged(parent, name, word->keys[0], shape, word);
		else
			add_entry(parent, name, word);
}

static void add_node(xmlNode *parent, const struct node *node)
{
	const struct statement *statement = node->statement;
	unsigned shape = shape_of(&statement->arguments[0]);

	if (statement->kind == STATEMENT_WORD && !can_be_element(node)) {
		add_entry(parent, statement->element, node);
		return;
	}
	if (statement->general)
		add_general(parent, node);
	else if (!statement->argument_count)
		add_children(add_tagged(parent, statement->element, NULL, 0, node), node);
	else if (statement->kind == STATEMENT_LIST || statement->block || node->children)
		add_entry(parent, statement->element, node);
	else
		add_tagged(parent, statement->element, node->keys[0],
		           shape | (statement_repeats(statement) ? SHAPE_REPEATS : 0), node);
}

static void add_children(xmlNode *element, const struct node *parent)
{
	const struct series *words = node_series(parent, schema_word());
	/* JSON gathers the elements of one name, so words that keep their order must share one. */
	bool as_entries = words && words->entered && !all_can_be_elements(words);

	child_foreach(child, parent)
		if (as_entries && child->series == words)
			add_entry(element, child->statement->element, child);
		else
			add_node(element, child);
}

xmlDoc *xml_document_of(const struct node *root)
{
	xmlDoc *document = xmlNewDoc(NULL);
	xmlNode *top = xmlNewDocNode(document, NULL, BAD_CAST root->statement->element, NULL);

	xmlDocSetRootElement(document, top);
	top->psvi = (void *)root;
	add_children(top, root);
	return document;
}

static int append_bytes(void *text, const char *bytes, int size)
{
	g_string_append_len(text, bytes, size);
	return size;
}

char *xml_print(xmlDoc *document)
{
	GString *text = g_string_new(NULL);
	const char *usual_indent = xmlTreeIndentString;

	/* libxml2 keeps this for each thread, and reads it as the context is made. */
	xmlTreeIndentString = "    ";
	xmlSaveCtxt *context =
		xmlSaveToIO(append_bytes, NULL, text, "UTF-8", XML_SAVE_FORMAT | XML_SAVE_NO_DECL);
	xmlSaveDoc(context, document);
	xmlSaveClose(context);
	xmlTreeIndentString = usual_indent;
	return g_string_free_and_steal(text);
}

void xml_write_children(struct reply *reply, const xmlNode *parent)
{
	xml_foreach(element, parent, NULL) {
		reply_open(reply, (const char *)element->name);
		for (const xmlAttr *attribute = element->properties; attribute;
		     attribute = attribute->next)
			reply_attribute(reply, (const char *)attribute->name,
			                (const char *)attribute->name);
		if (*xml_content(element))
			reply_content(reply, xml_content(element));
		xml_write_children(reply, element);
		reply_close(reply);
	}
}
