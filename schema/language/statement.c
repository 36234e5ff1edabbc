#include "schema/statement.h"

#include "common/array.h"
#include "schema/language/declare.h"

extern const char *const schema_files[];

const struct schema *schema_get(void)
{
	static struct schema *schema;

	if (g_once_init_enter_pointer(&schema))
		g_once_init_leave_pointer(&schema, schema_declare(schema_files));
	return schema;
}

const struct statement *schema_root(void)
{
	return schema_get()->root;
}

const struct statement *schema_word(void)
{
	return schema_get()->word;
}

const struct statement *statement_child(const struct statement *parent, const char *name)
{
	const struct statement *child =
		parent->children_by_name ? g_hash_table_lookup(parent->children_by_name, name)
					 : NULL;

	if (child || statement_is_terminal(parent))
		return child;
	child = g_hash_table_lookup(schema_root()->children_by_name, name);
	return child && child->everywhere ? child : NULL;
}

const struct statement *statement_with_element(const struct statement *parent, const char *element)
{
	const struct statement *namesake = statement_child(parent, element);

	if (namesake && g_str_equal(namesake->element, element))
		return namesake;
	array_foreach(struct statement, child, parent->children)
		if (g_str_equal(child->element, element))
			return child;
	return namesake;
}

char *statement_path(const struct statement *statement)
{
	GString *path = g_string_new(NULL);

	for (; statement->parent; statement = statement->parent) {
		g_string_prepend(path, path->len ? " " : "");
		g_string_prepend(path, statement->name);
	}
	return g_string_free_and_steal(path);
}

const struct fixed_word *argument_word(const struct argument *argument, const char *name)
{
	array_foreach(struct fixed_word, word, argument->words)
		if (g_str_equal(word->name, name))
			return word;
	return NULL;
}
