#include "schema/reading/cursor.h"

#include "common/array.h"
#include "schema/language/numbers.h"
#include "schema/language/secret.h"
#include "schema/model/general.h"
#include "schema/model/keyword.h"
#include "schema/model/subtree.h"
#include "schema/model/words.h"
#include "schema/type.h"

static bool add_pending(struct cursor *cursor, struct reader *reader)
{
	if (cursor->node->depth == MAX_DEPTH)
		return reader_fail(reader, NULL, "the configuration is more than %d levels deep",
		                   MAX_DEPTH);

	struct node *node = node_add(cursor->node, cursor->pending, cursor->keys);
	if (!node->line || node->statement->kind == STATEMENT_LEAF)
		node->line = reader->token.line;
	*cursor = (struct cursor){.node = node, .floor = cursor->floor};
	return true;
}

bool cursor_enter(struct cursor *cursor, struct reader *reader, const struct statement *statement)
{
	cursor->pending = statement;
	return statement->argument_count || add_pending(cursor, reader);
}

static bool is_known(const struct reader *reader, const struct node *parent,
                     const struct statement *statement, unsigned key, const char *word)
{
	const struct series *series =
		node_series(node_counterpart(reader->known, parent), statement);

	for (const struct node *entry = series ? series->first : NULL; entry; entry = entry->next)
		if (g_str_equal(entry->keys[key], word))
			return true;
	return false;
}

/* 10.0.0.300 is a slip, where a name or a larger number may be Junos that Savin lacks. */
static bool is_malformed(const struct argument *argument, const char *word)
{
	uint64_t number;

	if (argument->type == type_named("uint"))
		return g_ascii_isalnum(*word) && !parse_uint(word, UINT64_MAX, &number);
	return g_ascii_isdigit(*word);
}

/* Junos takes values that Savin does not. A file keeps them, so that it can be converted,
 * or loaded and then mended. */
static bool may_wait_for_commit(const struct cursor *cursor, const struct reader *reader)
{
	const struct argument *argument = &cursor->pending->arguments[cursor->key_count];
	const char *word = reader->token.text;

	if (reader->rigour == RIGOUR_TYPED)
		return false;
	if (!argument->type)
		return !cursor->pending->complete;
	return reader->rigour == RIGOUR_FILE || !is_malformed(argument, word);
}

/* A word that no hidden child takes is still its bad value, unless it could be a keyword. */
static const struct statement *hidden_child_for(const struct statement *parent, const char *word)
{
	const struct statement *taker = hidden_child_taking(parent, word);

	array_foreach(struct statement, child, parent->children)
		if (!taker && child->hidden &&
		    (!looks_like_keyword(word) ||
		     (child->kind == STATEMENT_LIST && !parent->complete)))
			taker = child;
	return taker;
}

/* XML can name a hidden statement, but a configuration is stored as text, which cannot. */
static bool would_be_read_elsewhere(const struct cursor *cursor, const char *word)
{
	return cursor->pending->hidden && !cursor->key_count &&
	       hidden_child_for(cursor->node->statement, word) != cursor->pending;
}

static bool tolerate_value(const struct cursor *cursor, struct reader *reader, const char *word,
                           const char *problem)
{
	if (would_be_read_elsewhere(cursor, word))
		return reader_fail(reader, cursor->node, "%s", problem);
	if (cursor->pending->fate != FATE_IMPLEMENTED ||
	    is_known(reader, cursor->node, cursor->pending, cursor->key_count, word))
		return true;
	if (!may_wait_for_commit(cursor, reader))
		return reader_fail(reader, cursor->node, "%s", problem);
	reader_warn(reader, cursor->node, problem);
	return true;
}

static bool take_key(struct cursor *cursor, struct reader *reader, const char *word)
{
	const struct argument *argument = &cursor->pending->arguments[cursor->key_count];
	g_autoptr(GError) error = NULL;
	g_autofree char *stored = NULL;

	if (!is_wildcard(word) || !node_group(cursor->node))
		stored = argument_check(argument, word, &error);
	if (error && !tolerate_value(cursor, reader, word, error->message))
		return false;

	cursor->keys[cursor->key_count++] = g_string_chunk_insert(reader->strings, stored ?: word);
	cursor->key_named = false;
	return cursor->key_count < cursor->pending->argument_count || add_pending(cursor, reader);
}

/* White space around a value counts only where it is valid, as in a description. */
static const char *value_at(const struct cursor *cursor, struct reader *reader)
{
	const char *word = reader->token.text;

	if (!*word || !(g_ascii_isspace(*word) || g_ascii_isspace(word[strlen(word) - 1])))
		return word;

	g_autofree char *valid =
		argument_check(&cursor->pending->arguments[cursor->key_count], word, NULL);
	return valid ? word : g_strstrip(g_string_chunk_insert(reader->strings, word));
}

bool cursor_take_value(struct cursor *cursor, struct reader *reader)
{
	const char *word = value_at(cursor, reader);
	const char *unit = unit_shorthand(cursor->pending, word);

	if (!unit)
		return take_key(cursor, reader, word);

	g_autofree char *port = g_strndup(word, unit - 1 - word);
	return take_key(cursor, reader, port) &&
	       cursor_enter(cursor, reader, statement_child(cursor->node->statement, "unit")) &&
	       take_key(cursor, reader, unit);
}

static bool take_argument(struct cursor *cursor, struct reader *reader)
{
	const char *name = cursor->pending->arguments[cursor->key_count].name;

	if (!name || cursor->key_named)
		return cursor_take_value(cursor, reader);
	cursor->key_named = *reader->token.text && g_str_has_prefix(name, reader->token.text);
	return cursor->key_named || reader_expected(reader, cursor->node, name);
}

static bool takes_free_text(const struct statement *statement)
{
	return statement->kind == STATEMENT_LEAF && !statement->secret &&
	       statement->arguments[0].type == type_named("text");
}

static bool resembles_implemented(const struct statement *parent, const struct spelling *spelling)
{
	const char *meant = spelling_suggestion(spelling);

	return meant && statement_child(parent, meant)->fate == FATE_IMPLEMENTED;
}

static bool has_alternatives(const struct statement *level)
{
	array_foreach(struct statement, child, level->children)
		if (child->choice)
			return true;
	return false;
}

/* Junos gains keywords with every release, so even where the schema claims to have them all,
 * a file may hold one that resembles none of them. It hardly ever gains an alternative. */
static bool is_typo(const struct cursor *cursor, const struct reader *reader,
                    const struct node *level, const struct spelling *spelling)
{
	bool open_to_doubt = reader->rigour == RIGOUR_TYPED && !reader->token.quoted &&
	                     level->statement->fate == FATE_IMPLEMENTED;

	if (!level->statement->complete)
		return open_to_doubt &&
		       (spelling->matches || resembles_implemented(level->statement, spelling));
	return !level->parent || spelling_suggestion(spelling) || spelling->matches ||
	       (level == cursor->node &&
	        (reader->rigour == RIGOUR_TYPED || has_alternatives(level->statement)));
}

static bool take_foreign(struct cursor *cursor, struct reader *reader)
{
	const struct statement *last = cursor->node->statement;
	const struct node *level =
		statement_is_terminal(last) ? cursor->node->parent : cursor->node;
	g_auto(spelling_t) spelling = keyword_spelling(level->statement, reader->token.text);

	if (takes_free_text(last))
		return reader_fail(reader, level, "syntax error; text with spaces goes in quotes");
	if (is_typo(cursor, reader, level, &spelling) &&
	    !is_known(reader, cursor->node, schema_word(), 0, reader->token.text)) {
		g_autofree char *advice = spelling_advice(&spelling);
		return reader_fail(reader, level, "syntax error; %s", advice);
	}
	if (last->complete && reader->rigour != RIGOUR_TYPED &&
	    !node_find(level, schema_word(), (const char *[MAX_KEYS]){reader->token.text}))
		reader_warn(reader, level,
		            "Savin knows no such keyword here, and keeps it as unsupported");
	return cursor_enter(cursor, reader, schema_word()) && cursor_take_value(cursor, reader);
}

bool cursor_take_unknown(struct cursor *cursor, struct reader *reader)
{
	const struct statement *hidden =
		hidden_child_for(cursor->node->statement, reader->token.text);

	if (!hidden)
		return take_foreign(cursor, reader);
	return cursor_enter(cursor, reader, hidden) && cursor_take_value(cursor, reader);
}

static bool take_word(struct cursor *cursor, struct reader *reader)
{
	const char *word = reader->token.text;

	if (cursor->pending)
		return take_argument(cursor, reader);

	struct keyword keyword = reader->token.quoted
	                                 ? (struct keyword){0}
	                                 : keyword_find(cursor->node, cursor->floor, word);
	if (keyword.statement) {
		cursor->node = keyword.level;
		return cursor_enter(cursor, reader, keyword.statement);
	}
	return cursor_take_unknown(cursor, reader);
}

static bool is_single_value(const struct node *value)
{
	return value->statement->kind == STATEMENT_WORD &&
	       general_usage(value->parent) & USAGE_SINGLE;
}

static void replace_single_value(struct node *value)
{
	if (value->children || !value->parent || value->series->length == 1 ||
	    !is_single_value(value))
		return;
	child_foreach(other, value->parent)
		if (other != value && other->series == value->series && !other->children)
			node_free(other);
}

/* The keyword that `value` was given to, if it takes no second one; otherwise NULL. */
static const char *taker_of_one_value(const struct node *value)
{
	if (value->statement->kind == STATEMENT_LEAF)
		return value->statement->name;
	return is_single_value(value) ? node_word(value->parent) : NULL;
}

static void skip_inside_list(struct reader *reader)
{
	while (reader_at(reader, TOKEN_NEWLINE) || reader_at(reader, TOKEN_COMMENT))
		reader_advance(reader);
}

static bool read_list(struct cursor *cursor, struct reader *reader)
{
	const struct cursor before = cursor_inside(*cursor);
	const struct node *floor = cursor->floor;
	unsigned count = 0;

	for (skip_inside_list(reader); !count || !reader_take(reader, TOKEN_LIST_CLOSE); count++) {
		if (!reader_at(reader, TOKEN_WORD))
			return reader_expected(reader, before.node, count ? "]" : "a value");
		const char *satisfied = count ? taker_of_one_value(cursor->node) : NULL;
		if (satisfied)
			return reader_fail(reader, before.node, "syntax error; %s takes one value",
			                   satisfied);
		*cursor = before;
		if (!take_word(cursor, reader))
			return false;
		reader_advance(reader);
		skip_inside_list(reader);
	}
	replace_single_value(cursor->node);
	cursor->floor = floor;
	cursor->after_list = true;
	return true;
}

/* What follows `members [ a b ]` belongs beside `members`, not to its last value. */
static void leave_general_list(struct cursor *cursor)
{
	if (cursor->after_list && cursor->node->statement->kind == STATEMENT_WORD &&
	    cursor->node->depth >= cursor->floor->depth + 2)
		cursor->node = cursor->node->parent->parent;
	cursor->after_list = false;
}

/* It looks like a comment, but stands in a value's place. */
static bool at_hidden_secret(const struct cursor *cursor, const struct reader *reader)
{
	return reader_at(reader, TOKEN_COMMENT) && g_str_equal(reader->token.text, HIDDEN_SECRET) &&
	       (cursor->pending ||
	        (cursor->node->statement->general && !node_is_secret(cursor->node)));
}

bool cursor_read(struct cursor *cursor, struct reader *reader, const char *const *stops)
{
	for (;;) {
		if (at_hidden_secret(cursor, reader))
			reader->token.kind = TOKEN_WORD;
		if (reader_take(reader, TOKEN_COMMENT))
			continue;
		if (reader_take(reader, TOKEN_LIST_OPEN)) {
			if (!read_list(cursor, reader))
				return false;
			continue;
		}
		if (!reader_at(reader, TOKEN_WORD) ||
		    (stops && !cursor->pending && !reader->token.quoted &&
		     g_strv_contains(stops, reader->token.text)))
			return true;
		leave_general_list(cursor);
		if (!take_word(cursor, reader))
			return false;
		reader_advance(reader);
	}
}

bool cursor_finish(struct cursor *cursor, struct reader *reader)
{
	const struct statement *pending = cursor->pending;

	if (!pending) {
		replace_single_value(cursor->node);
		return true;
	}

	const struct argument *missing = &pending->arguments[cursor->key_count];
	if (missing->name && !cursor->key_named)
		return reader_expected(reader, cursor->node, missing->name);
	g_autofree char *what =
		g_strdup_printf("a value after '%s'", missing->name ?: pending->name);
	return reader_expected(reader, cursor->node, what);
}
