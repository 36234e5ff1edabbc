/* The commands that take a regular expression: `wildcard delete` and `replace pattern`. */
#include "common/array.h"
#include "schema/editing/command.h"
#include "schema/language/numbers.h"
#include "schema/model/general.h"
#include "schema/model/subtree.h"
#include "schema/model/words.h"
#include "schema/type.h"

struct replacement {
	const struct edit *edit;
	const struct statement *only; /* the list that the level stands in, or NULL */
	GRegex *pattern;
	const char *with;
	uint64_t most, made;
};

static bool take_abbreviated(const struct edit *edit, const char *keyword)
{
	return (*edit->reader->token.text && g_str_has_prefix(keyword, edit->reader->token.text) &&
	        reader_take(edit->reader, TOKEN_WORD)) ||
	       reader_expected(edit->reader, NULL, keyword);
}

static bool refuse_word(const struct edit *edit, const char *word, const GError *error)
{
	report_word(edit->reader->report, FINDING_ERROR, NULL, word, error->message)->line =
		edit->reader->token.line;
	return false;
}

static GRegex *compile(const struct edit *edit, const char *pattern)
{
	g_autoptr(GError) error = NULL;
	GRegex *regex = g_regex_new(pattern, 0, 0, &error);

	if (!regex)
		refuse_word(edit, pattern, error);
	return regex;
}

static bool delete_matching(const struct edit *edit)
{
	g_auto(place_t) place = place_top();
	g_autofree char *pattern = take_abbreviated(edit, "delete")
	                                   ? edit_read_place_and_word(edit, &place, "a pattern")
	                                   : NULL;
	g_autoptr(GRegex) regex = pattern ? compile(edit, pattern) : NULL;

	if (!regex)
		return false;

	const struct statement *list = place.cursor.pending;
	g_autoptr(GPtrArray) matches = g_ptr_array_new();
	child_foreach(entry, node_counterpart(edit->root, place.cursor.node)) {
		const struct statement *statement = entry->statement;
		bool listed = list ? statement == list
		                   : statement->hidden || statement->kind == STATEMENT_WORD;
		if (listed && g_regex_match(regex, entry->keys[0], 0, NULL))
			g_ptr_array_add(matches, entry);
	}
	return edit_delete_all(edit, &place, matches);
}

bool edit_wildcard(const struct edit *edit)
{
	if (*edit->reader->token.text == 'r')
		return take_abbreviated(edit, "range") && edit_range(edit);
	return delete_matching(edit);
}

/* NULL after reporting a result that the statement does not take. */
static char *replace_in_key(struct replacement *replacement, const struct node *node, unsigned key)
{
	const char *old = node->keys[key];

	if (replacement->made == replacement->most || node_is_secret(node) || general_usage(node) ||
	    !g_regex_match(replacement->pattern, old, 0, NULL))
		return g_strdup(old);
	if (!edit_may_change(replacement->edit, node))
		return NULL;
	replacement->made++;

	g_autoptr(GError) error = NULL;
	g_autofree char *word =
		g_regex_replace(replacement->pattern, old, -1, 0, replacement->with, 0, &error);
	if (word && first_unreadable(word, strlen(word))) {
		edit_refuse(replacement->edit, node, "the replacement would not be text");
		return NULL;
	}
	if (word && is_wildcard(word) && node_group(node))
		return g_steal_pointer(&word);

	char *stored = word ? argument_check(&node->statement->arguments[key], word, &error) : NULL;
	if (!stored)
		refuse_word(replacement->edit, word, error);
	return stored;
}

static bool copy_replacing(struct replacement *replacement, struct node *parent,
                           const struct node *node)
{
	g_auto(GStrv) keys = g_new0(char *, MAX_KEYS + 1);

	for (unsigned i = 0; i < node->statement->argument_count; i++)
		if (!(keys[i] = replace_in_key(replacement, node, i)))
			return false;

	struct node model = *node;
	memcpy(model.keys, keys, sizeof model.keys);
	if (node_find_like(parent, &model))
		return edit_refuse(replacement->edit, &model, "two entries would have this name");

	struct node *copy = node_add_like(parent, &model);
	child_foreach(child, node)
		if (!copy_replacing(replacement, copy, child))
			return false;
	return true;
}

static bool replace_below(struct replacement *replacement, struct node *level, struct node *result)
{
	child_foreach(child, level) {
		if (replacement->only && child->statement != replacement->only)
			node_copy_children(node_add_like(result, child), child, 0);
		else if (!copy_replacing(replacement, result, child))
			return false;
	}
	if (!replacement->made) {
		report_warning(replacement->edit->reader->report, NULL,
		               "nothing matches the pattern");
		return true;
	}
	node_clear(level);
	node_copy_children(level, result, 0);
	return true;
}

static bool read_limit(const struct edit *edit, uint64_t *most)
{
	if (reader_take_keyword(edit->reader, "upto") &&
	    !(parse_uint(edit->reader->token.text, UINT32_MAX, most) &&
	      reader_take(edit->reader, TOKEN_WORD)))
		return reader_expected(edit->reader, NULL, "a number");
	return edit_expect_end(edit);
}

bool edit_replace(const struct edit *edit)
{
	g_auto(place_t) place = place_top();
	g_autofree char *pattern =
		take_abbreviated(edit, "pattern") ? edit_read_pattern(edit, "a pattern") : NULL;
	g_autofree char *with = pattern && take_abbreviated(edit, "with")
	                                ? edit_read_pattern(edit, "a replacement")
	                                : NULL;
	g_autoptr(GRegex) regex = with ? compile(edit, pattern) : NULL;
	struct replacement replacement = {edit, NULL, regex, with, UINT64_MAX};

	if (!regex || !read_limit(edit, &replacement.most) ||
	    !cursor_descend(&place.cursor, edit->level, edit->reader))
		return false;
	replacement.only = place.cursor.pending;
	return replace_below(&replacement, node_counterpart(edit->root, place.cursor.node),
	                     place.cursor.node);
}
