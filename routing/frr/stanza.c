#include "routing/frr/stanza.h"

#include "common/array.h"

#include <stdbool.h>
#include <string.h>

struct stanza *stanza_new(void)
{
	struct stanza *stanza = g_new0(struct stanza, 1);

	stanza->children = g_ptr_array_new_with_free_func((GDestroyNotify)stanza_free);
	return stanza;
}

void stanza_free(struct stanza *stanza)
{
	g_clear_pointer(&stanza->children_by_key, g_hash_table_unref);
	g_ptr_array_unref(stanza->children);
	g_free(stanza->key);
	g_free(stanza->value);
	g_free(stanza);
}

static struct stanza *child_with_key(struct stanza *parent, const char *key)
{
	if (!parent->children_by_key)
		parent->children_by_key = g_hash_table_new(g_str_hash, g_str_equal);

	struct stanza *child = g_hash_table_lookup(parent->children_by_key, key);
	if (!child) {
		child = stanza_new();
		child->key = g_strdup(key);
		g_ptr_array_add(parent->children, child);
		g_hash_table_insert(parent->children_by_key, child->key, child);
	}
	return child;
}

struct stanza *stanza_add(struct stanza *parent, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	g_autofree char *command = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	char *value = command;
	struct stanza *child = child_with_key(parent, strsep(&value, "\t"));
	g_set_str(&child->value, value);
	return child;
}

const struct stanza *stanza_find(const struct stanza *parent, const char *key)
{
	if (!parent || !parent->children_by_key)
		return NULL;
	return g_hash_table_lookup(parent->children_by_key, key);
}

static bool is_command(const char *line)
{
	return *line && *line != '!' && !g_str_has_prefix(line, "exit");
}

void stanza_add_text(struct stanza *parent, const char *text)
{
	g_autofree char *copy = g_strdup(text);
	g_autoptr(GPtrArray) open = g_ptr_array_new();

	g_ptr_array_add(open, parent);
	for (char *rest = copy, *line; (line = strsep(&rest, "\n"));) {
		unsigned depth = strspn(line, " ");
		if (!is_command(line + depth))
			continue;
		g_ptr_array_set_size(open, MIN(depth + 1, open->len));
		g_ptr_array_add(open, stanza_add(open->pdata[open->len - 1], "%s", line + depth));
	}
}

struct stanza *stanza_parse(const char *text)
{
	struct stanza *root = stanza_new();

	stanza_add_text(root, text);
	return root;
}

static void print_children(GString *text, const struct stanza *parent, int depth)
{
	array_foreach(const struct stanza, child, parent->children) {
		g_string_append_printf(text, "%*s%s%s%s\n", depth, "", child->key,
		                       child->value ? "\t" : "", child->value ?: "");
		print_children(text, child, depth + 1);
	}
}

char *stanza_text(const struct stanza *root)
{
	GString *text = g_string_new(NULL);

	print_children(text, root, 0);
	return g_string_free_and_steal(text);
}
