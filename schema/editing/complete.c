/* Completion reads a line as running it would, and offers what the cursor could take next. */
#include "schema/complete.h"

#include "common/array.h"
#include "schema/editing/command.h"
#include "schema/model/general.h"
#include "schema/model/keyword.h"
#include "schema/model/subtree.h"
#include "schema/model/words.h"
#include "schema/type.h"

static const char *const fate_help[] = {
	[FATE_IMPLEMENTED] = "",
	[FATE_INERT] = "(accepted, and has no effect)",
	[FATE_UNSUPPORTED] = "(not supported)",
};

struct offers {
	const struct node *root;
	const char *prefix;
	bool creating; /* otherwise only what is configured is offered */
	GPtrArray *found;
	GHashTable *seen;
};

static void completion_free(void *pointer)
{
	struct completion *completion = pointer;

	g_free(completion->word);
	g_free(completion);
}

static struct offers offers_new(const struct tree *tree, const char *prefix)
{
	return (struct offers){
		.root = tree ? tree->root : NULL,
		.prefix = prefix,
		.found = g_ptr_array_new_with_free_func(completion_free),
		.seen = g_hash_table_new(g_str_hash, g_str_equal),
	};
}

static int listing_order(const void *left, const void *right)
{
	const struct completion *a = left, *b = right;

	return b->placeholder - a->placeholder ?: a->placeholder ? 0 : strcmp(a->word, b->word);
}

static GPtrArray *offers_finish(struct offers *offers)
{
	g_hash_table_unref(offers->seen);
	g_ptr_array_sort_values(offers->found, listing_order);
	return offers->found;
}

static void add(struct offers *offers, struct completion completion)
{
	if (g_hash_table_contains(offers->seen, completion.word)) {
		g_free(completion.word);
		return;
	}
	g_hash_table_add(offers->seen, completion.word);
	completion.help = completion.help ?: "";
	g_ptr_array_add(offers->found, g_memdup2(&completion, sizeof completion));
}

static void offer(struct offers *offers, const char *word, const char *help, char mark)
{
	if (!g_str_has_prefix(word, offers->prefix))
		return;

	GString *typed = g_string_new(NULL);
	append_word(typed, word);
	add(offers, (struct completion){g_string_free_and_steal(typed), help, mark});
}

static void offer_placeholder(struct offers *offers, const char *name, const char *help)
{
	add(offers, (struct completion){g_strdup_printf("<%s>", name), help, ' ', true});
}

static void offer_key(struct offers *offers, const struct node *entry, unsigned key)
{
	if (entry->keys[key] && !node_is_secret(entry))
		offer(offers, entry->keys[key], entry->statement->help, ' ');
}

static void offer_names(struct offers *offers, const char *paths)
{
	g_autoptr(GPtrArray) entries = node_collect(offers->root, paths ?: "");

	array_foreach(struct node, entry, entries)
		offer_key(offers, entry, 0);
}

static void offer_units(struct offers *offers)
{
	g_autoptr(GPtrArray) units = node_collect(offers->root, "interfaces interface unit");

	array_foreach(struct node, unit, units) {
		g_autofree char *name =
			g_strconcat(unit->parent->keys[0], ".", unit->keys[0], NULL);
		offer(offers, name, unit->statement->help, ' ');
	}
}

static void offer_values(struct offers *offers, const struct node *level,
                         const struct statement *statement, unsigned key)
{
	const struct argument *argument = &statement->arguments[key];
	const struct series *configured = node_series(level, statement);

	if (argument->type)
		offer_placeholder(offers,
		                  statement->kind == STATEMENT_LIST && !statement->hidden
		                          ? argument->element
		                          : statement->name,
		                  argument->help);
	if (offers->creating) {
		array_foreach(struct fixed_word, word, argument->words)
			offer(offers, word->name, word->help ?: fate_help[word->fate], ' ');
		offer_names(offers, argument->ref);
		offer_names(offers, argument->suggest);
		if (argument->type == type_named("unit-name"))
			offer_units(offers);
	}
	for (const struct node *entry = configured ? configured->first : NULL; entry;
	     entry = entry->next)
		offer_key(offers, entry, key);
}

static char mark_of(const struct statement *statement)
{
	if (statement->kind == STATEMENT_LEAF_LIST)
		return '+';
	return statement_is_terminal(statement) || statement->general ? ' ' : '>';
}

/* Keywords that Savin only names would crowd the list, so they wait for a first letter. */
static void offer_keyword(struct offers *offers, const struct node *real,
                          const struct statement *statement)
{
	if (node_series(real, statement) ||
	    (offers->creating && (statement->help || *offers->prefix)))
		offer(offers, statement->name, statement->help ?: fate_help[statement->fate],
		      mark_of(statement));
}

static void offer_statements(struct offers *offers, const struct node *level, bool hidden_too)
{
	const struct node *real = node_counterpart(offers->root, level);

	array_foreach(struct statement, child, level->statement->children) {
		if (!child->hidden && !child->everywhere)
			offer_keyword(offers, real, child);
		else if (child->hidden && hidden_too)
			offer_values(offers, real, child, 0);
	}
	if (statement_is_terminal(level->statement) || !hidden_too)
		return;
	if (!*offers->prefix || g_str_has_prefix(offers->prefix, "apply-"))
		array_foreach(struct statement, child, schema_root()->children)
			if (child->everywhere)
				offer_keyword(offers, real, child);
	child_foreach(child, real)
		if (child->statement->kind == STATEMENT_WORD)
			offer_key(offers, child, 0);
}

static void offer_after(struct offers *offers, const struct cursor *cursor)
{
	const struct statement *pending = cursor->pending;

	if (pending && pending->arguments[cursor->key_count].name && !cursor->key_named) {
		const struct argument *key = &pending->arguments[cursor->key_count];
		offer(offers, key->name, key->help, ' ');
	} else if (pending) {
		offer_values(offers, node_counterpart(offers->root, cursor->node), pending,
		             cursor->key_count);
	} else {
		for (const struct node *level = cursor->node;
		     level && level->depth >= cursor->floor->depth;
		     level = keyword_outer_level(level, cursor->node))
			offer_statements(offers, level, level == cursor->node);
	}
}

static void offer_sibling(struct offers *offers, const struct node *entry, struct reader *reader)
{
	const struct statement *list = entry->statement;
	bool named = list->kind == STATEMENT_LIST && !list->hidden;

	reader_advance(reader);
	if (named && !reader_take(reader, TOKEN_WORD))
		offer(offers, list->name, list->help, '>');
	else if (reader_at(reader, TOKEN_END) && statement_repeats(list))
		offer_values(offers, node_counterpart(offers->root, entry->parent), list, 0);
}

static void offer_replace(struct offers *offers, struct reader *reader)
{
	static const char *const steps[][2] = {
		{"pattern", "Replace what matches a regular expression"},
		{NULL, "Regular expression"},
		{"with", "Give the replacement"},
		{NULL, "Replacement, in which \\1 is the first group"},
		{"upto", "Replace only the first few"},
	};
	size_t step = 0;

	while (reader_take(reader, TOKEN_WORD))
		step++;
	if (step < G_N_ELEMENTS(steps) && steps[step][0])
		offer(offers, steps[step][0], steps[step][1], ' ');
	else if (step < G_N_ELEMENTS(steps))
		offer_placeholder(offers, "text", steps[step][1]);
}

static bool may_end(const struct cursor *cursor, const char *verb)
{
	const struct statement *last = cursor->node->statement;

	if (!g_str_equal(verb, "set"))
		return !edit_joiners(verb);
	return !cursor->pending && (last->kind != STATEMENT_CONTAINER || last->presence);
}

static void offer_path(struct offers *offers, const char *verb, const char *level,
                       struct reader *reader)
{
	const char *const *joiners = edit_joiners(verb);
	g_auto(place_t) place = place_top();
	struct cursor *cursor = &place.cursor;

	if (!cursor_descend(cursor, level, reader) || !cursor_read(cursor, reader, joiners))
		return;
	if (!reader_at(reader, TOKEN_END)) {
		if (joiners && cursor->node->parent)
			offer_sibling(offers, cursor->node, reader);
		return;
	}
	if (!*offers->prefix && may_end(cursor, verb))
		offer_placeholder(offers, "[Enter]", "Execute this command");
	for (;
	     joiners && *joiners && !cursor->pending && statement_repeats(cursor->node->statement);
	     joiners++)
		offer(offers, *joiners, "Name the other entry", ' ');
	offer_after(offers, cursor);
}

static void offer_wildcard(struct offers *offers, const char *level, struct reader *reader)
{
	bool range = *reader->token.text == 'r';

	if (!reader_take(reader, TOKEN_WORD)) {
		offer(offers, "delete", "Delete the entries that match a regular expression", ' ');
		offer(offers, "range", "Run a command for each number of [1-3,7]", ' ');
	} else if (range && !reader_at(reader, TOKEN_WORD)) {
		for (const char *const *verb = range_verbs; *verb; verb++)
			offer(offers, *verb, "Once for each number", ' ');
	} else {
		offers->creating = range && *reader->token.text == 's';
		if (range)
			reader_advance(reader);
		offer_path(offers, "wildcard", level, reader);
	}
}

/* Where the last word starts, and where the [ list ] that it is in does, if any. */
static const char *find_last_word(struct reader *reader, const char **prefix)
{
	const char *list = NULL;

	for (*prefix = ""; !reader_at(reader, TOKEN_END); reader_advance(reader)) {
		const struct token *token = &reader->token;
		if (token->kind == TOKEN_LIST_OPEN || token->kind == TOKEN_LIST_CLOSE)
			list = token->kind == TOKEN_LIST_OPEN ? token->start : NULL;
		if (!*reader->rest &&
		    (token->kind == TOKEN_WORD || token->kind == TOKEN_UNCLOSED)) {
			*prefix = token->text + (token->kind == TOKEN_UNCLOSED);
			break;
		}
	}
	return list ?: reader->token.start;
}

GPtrArray *complete_line(const struct tree *tree, const char *level, const char *line)
{
	g_autoptr(report_t) unheard = report_new();
	g_auto(reader_t) whole =
		reader_new(g_utf8_validate(line, -1, NULL) ? line : "", RIGOUR_TYPED, unheard);
	struct reader reader = whole;
	struct offers offers = offers_new(tree, NULL);
	const struct edit_command *command = edit_command_named(reader.token.text);
	const char *verb = command ? command->name : reader.token.text;

	reader.known = tree->root;
	reader.limit = find_last_word(&whole, &offers.prefix);
	reader_advance(&reader);
	offers.creating = g_str_equal(verb, "set") || !command;
	if (g_str_equal(verb, "replace"))
		offer_replace(&offers, &reader);
	else if (g_str_equal(verb, "wildcard"))
		offer_wildcard(&offers, level, &reader);
	else
		offer_path(&offers, verb, level, &reader);
	return offers_finish(&offers);
}

GPtrArray *complete_names(const struct tree *tree, const char *suggest, const char *prefix)
{
	struct offers offers = offers_new(tree, prefix);

	if (g_str_equal(suggest, "interfaces interface unit"))
		offer_units(&offers);
	else
		offer_names(&offers, suggest);
	return offers_finish(&offers);
}

static void offer_apropos(struct offers *offers, const struct statement *parent, const char *path,
                          const char *text)
{
	array_foreach(struct statement, child, parent->children) {
		if (!child->help || g_str_equal(child->name, "groups"))
			continue;

		g_autofree char *longer =
			child->hidden
				? g_strdup_printf("%s <%s>", path, child->name)
				: g_strconcat(path, " ", child->name,
		                              child->kind == STATEMENT_LIST ? " <name>" : "", NULL);
		if (strcasestr(child->name, text) || strcasestr(child->help, text))
			add(offers,
			    (struct completion){g_strdup(longer + 1), child->help, mark_of(child)});
		offer_apropos(offers, child, longer, text);
	}
}

GPtrArray *complete_apropos(const char *level, const char *text)
{
	g_autoptr(report_t) unheard = report_new();
	g_auto(reader_t) reader = reader_new("", RIGOUR_TYPED, unheard);
	g_auto(place_t) place = place_top();
	struct offers offers = offers_new(NULL, "");

	if (cursor_descend(&place.cursor, level, &reader))
		offer_apropos(&offers, place.cursor.node->statement, "", text);
	return offers_finish(&offers);
}
