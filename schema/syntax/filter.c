/* A filter speaks of elements, so it is matched against the configuration's XML.
 * Each element leads back to its node, so that the result prints in any syntax. */
#include "schema/syntax/filter.h"

#include "schema/syntax/markup.h"

enum extent {
	EXTENT_NONE,
	EXTENT_ITSELF,
	EXTENT_WHOLE,
};

static enum extent extent_of(GHashTable *selected, const struct node *node)
{
	return GPOINTER_TO_UINT(g_hash_table_lookup(selected, node));
}

static void select_element(GHashTable *selected, const xmlNode *element, enum extent extent)
{
	/* A key has no node of its own. */
	for (; !element_node(element); element = element->parent)
		extent = EXTENT_ITSELF;
	for (const struct node *node = element_node(element);
	     node && extent_of(selected, node) < extent; node = node->parent) {
		g_hash_table_insert(selected, (void *)node, GUINT_TO_POINTER(extent));
		extent = EXTENT_ITSELF;
	}
}

static bool is_content_match(const xmlNode *pattern)
{
	const char *text = xml_content(pattern);

	return !xml_child(pattern, NULL) && text[strspn(text, " \t\r\n")];
}

static bool has_content(const xmlNode *element, const xmlNode *pattern)
{
	g_autofree char *wanted = g_strstrip(g_strdup(xml_content(pattern)));

	return g_str_equal(xml_content(element), wanted);
}

static bool has_child_with_content(const xmlNode *parent, const xmlNode *pattern)
{
	xml_foreach(child, parent, (const char *)pattern->name)
		if (has_content(child, pattern))
			return true;
	return false;
}

static void match(GHashTable *selected, const xmlNode *element, const xmlNode *pattern)
{
	bool narrowed = g_strcmp0(xml_attribute(pattern, "recurse"), "false") == 0;

	if (is_content_match(pattern) && !has_content(element, pattern))
		return;
	xml_foreach(part, pattern, NULL) {
		if (!is_content_match(part))
			narrowed = true;
		else if (!has_child_with_content(element, part))
			return;
	}
	if (!narrowed || !xml_child(pattern, NULL)) {
		select_element(selected, element, narrowed ? EXTENT_ITSELF : EXTENT_WHOLE);
		return;
	}
	xml_foreach(part, pattern, NULL)
		xml_foreach(child, element, (const char *)part->name)
			match(selected, child, part);
}

static void prune(GHashTable *selected, struct node *parent)
{
	if (extent_of(selected, parent) == EXTENT_WHOLE)
		return;
	child_foreach(child, parent) {
		if (extent_of(selected, child) == EXTENT_NONE)
			node_free(child);
		else
			prune(selected, child);
	}
}

void filter_apply(struct node *root, const xmlNode *filter)
{
	g_autoptr(GHashTable) selected = g_hash_table_new(NULL, NULL);
	g_autoptr(xmlDoc) document = xml_document_of(root);

	xml_foreach(pattern, filter, "configuration")
		match(selected, xmlDocGetRootElement(document), pattern);
	prune(selected, root);
}
