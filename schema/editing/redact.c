/* A typed line, made fit for a log. */
#include "schema/edit.h"

#include "schema/editing/command.h"
#include "schema/language/secret.h"
#include "schema/model/general.h"
#include "schema/model/words.h"

static const struct node *find_secret(const struct node *parent)
{
	const struct node *found = NULL;

	child_foreach(child, parent)
		found = found ?: node_is_secret(child) ? child : find_secret(child);
	return found;
}

static char *hide(const char *verb, const struct node *level, const struct statement *statement)
{
	g_autofree char *path = node_path(level);
	bool named = statement->kind != STATEMENT_WORD && !statement->hidden;

	return g_strconcat(verb, " ", path, named ? " " : "", named ? statement->name : "",
	                   " " HIDDEN_SECRET, NULL);
}

char *edit_verb(const char *command)
{
	const char *start = command + strspn(command, " \t");
	g_autofree char *word = g_strndup(start, strcspn(start, " \t"));
	const struct edit_command *verb = edit_command_named(word);

	return verb ? g_strdup(verb->name) : g_steal_pointer(&word);
}

/* The start of `words`, if a secret may follow it; otherwise NULL. `ends_freely` says that the
 * last word is a comment or a pattern. */
static char *cut_short(const char *verb, const char *level, const char *words, bool ends_freely)
{
	g_autoptr(report_t) unheard = report_new();
	g_auto(reader_t) reader = reader_new(words, RIGOUR_TYPED, unheard);
	g_auto(place_t) place = place_top();
	bool whole = edit_read_place(&(struct edit){.level = level, .reader = &reader}, &place,
	                             edit_joiners(verb));
	const struct node *secret = find_secret(place.root);

	if (secret)
		return hide(verb, secret->parent, secret->statement);
	if (!whole && place.cursor.pending && place.cursor.pending->secret)
		return hide(verb, place.cursor.node, place.cursor.pending);
	reader_advance(&reader);
	if (whole || (ends_freely && reader_at(&reader, TOKEN_END)))
		return NULL;

	/* What follows a mistake may have been meant as a secret. */
	g_autofree char *understood = cursor_text(&place.cursor);
	return g_strconcat(verb, " ", understood, " ...", NULL);
}

static const char *after_word(const char *text)
{
	text += strspn(text, " \t");
	text += strcspn(text, " \t");
	return text + strspn(text, " \t");
}

/* `wildcard delete PATH PATTERN`, or `wildcard range VERB PATH`, whose first numbers stand for all.
 */
static char *cut_wildcard_short(const char *level, const char *words)
{
	if (*words != 'r')
		return cut_short("wildcard delete", level, after_word(words), true);

	g_autofree char *repeated = edit_verb(after_word(words));
	g_autofree char *verb = g_strconcat("wildcard range ", repeated, NULL);
	g_autoptr(GRegex) range = g_regex_new("\\[(\\d+)[^]]*]", G_REGEX_RAW, 0, NULL);
	g_autofree char *first =
		g_regex_replace(range, after_word(after_word(words)), -1, 0, "\\1", 0, NULL);
	return cut_short(verb, level, first ?: "", false);
}

char *edit_without_secrets(const char *level, const char *command)
{
	g_autofree char *verb = edit_verb(command);
	const char *words = after_word(command);

	/* A pattern may stand for any value. */
	if (g_str_equal(verb, "replace") || first_unreadable(command, strlen(command)))
		return g_strconcat(verb, " " HIDDEN_SECRET, NULL);

	char *cut = g_str_equal(verb, "wildcard")
	                    ? cut_wildcard_short(level, words)
	                    : cut_short(verb, level, words, g_str_equal(verb, "annotate"));
	return cut
	               ?: g_strchomp(g_strconcat(verb, " ", level ?: "", level && *level ? " " : "",
	                                         words, NULL));
}
