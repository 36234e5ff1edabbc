#include "schema/syntax/script.h"

#include "schema/edit.h"
#include "schema/editing/command.h"
#include "schema/language/numbers.h"
#include "schema/model/subtree.h"
#include "schema/syntax/clutter.h"
#include "schema/syntax/curly.h"

struct script {
	struct reader *reader;
	struct node *root;
	GPtrArray *levels;      /* the first is the text's own, and `exit` drops the last */
	bool level_from_banner; /* or from `show`, rather than from `edit` */
	bool showing;           /* the last level lasts only until the next prompt */
};

static const char *current_level(const struct script *script)
{
	return script->levels->pdata[script->levels->len - 1];
}

static bool move_to(struct script *script, char *level)
{
	script->level_from_banner = false;
	if (level)
		g_ptr_array_add(script->levels, level);
	return level;
}

/* `show | display set` prints whole paths, whatever banner stands above it. */
static const char *level_of_line(const struct script *script)
{
	const struct statement *stanza = statement_child(schema_root(), script->reader->token.text);

	if (!script->level_from_banner || !stanza || stanza->everywhere)
		return current_level(script);

	g_auto(place_t) place = place_top();
	cursor_descend(&place.cursor, current_level(script), script->reader);

	const struct statement *level = place.cursor.node->statement;
	bool belongs = statement_child(level, stanza->name) ||
	               (script->showing && (level->general || level->fate == FATE_INERT) &&
	                !starts_with(current_level(script), stanza->name));
	return belongs ? current_level(script) : script->levels->pdata[0];
}

static bool run_edit(struct script *script)
{
	return reader_at_line_end(script->reader) ||
	       move_to(script, level_read(level_of_line(script), script->reader));
}

static bool run_up(struct script *script)
{
	uint64_t count = 1;

	if (reader_at(script->reader, TOKEN_WORD) &&
	    !(parse_uint(script->reader->token.text, UINT_MAX, &count) &&
	      reader_take(script->reader, TOKEN_WORD)))
		return reader_expected(script->reader, NULL, "a number of levels");
	return move_to(script, level_up(current_level(script), count));
}

static bool run_exit(struct script *script)
{
	if (script->levels->len > 1)
		g_ptr_array_set_size(script->levels, script->levels->len - 1);
	reader_skip_line(script->reader);
	return true;
}

static bool run_command(struct script *script);

/* `top set ...` runs one command there, and stays where it was. */
static bool run_top(struct script *script)
{
	move_to(script, g_strdup(script->levels->pdata[0]));
	if (reader_at_line_end(script->reader))
		return true;

	unsigned at_top = script->levels->len;
	bool done = !reader_at_keyword(script->reader, "top")
	                    ? run_command(script)
	                    : reader_expected(script->reader, NULL, "a command");
	if (script->levels->len == at_top)
		g_ptr_array_set_size(script->levels, at_top - 1);
	return done;
}

static const struct move {
	const char *name;
	bool (*run)(struct script *script);
} moves[] = {
	{"edit", run_edit}, {"edi", run_edit},  {"ed", run_edit},   {"up", run_up},
	{"top", run_top},   {"exit", run_exit}, {"quit", run_exit},
};

static const struct move *move_named(const char *word)
{
	for (size_t i = 0; i < G_N_ELEMENTS(moves); i++)
		if (g_str_equal(moves[i].name, word))
			return &moves[i];
	return NULL;
}

static bool run_command(struct script *script)
{
	struct reader *reader = script->reader;
	const struct move *move = move_named(reader->token.text);
	const struct edit_command *command = edit_command_named(reader->token.text);

	if (is_chatter(reader->token.start)) {
		reader_skip_line(reader);
		return true;
	}
	if (!move && !command)
		return reader_expected(reader, NULL, "a command, like set");
	reader_advance(reader);
	if (move)
		return move->run(script);
	return command->run(&(struct edit){script->root, level_of_line(script), reader});
}

static bool is_command(const char *word)
{
	return edit_command_named(word) || move_named(word);
}

/* A line is a statement if it has a brace, or a semicolon without a whole command's name. */
static bool at_statement(const struct reader *reader)
{
	const struct edit_command *command = edit_command_named(reader->token.text);
	bool whole_name = command && reader_at_keyword(reader, command->name);

	if (whole_name && g_str_equal(command->name, "set"))
		return false;
	for (struct reader ahead = *reader; !reader_at_line_end(&ahead); reader_advance(&ahead))
		if (reader_at(&ahead, TOKEN_OPEN) || reader_at(&ahead, TOKEN_CLOSE) ||
		    (reader_at(&ahead, TOKEN_SEMICOLON) && !whole_name))
			return true;
	return statement_child(schema_root(), reader->token.text);
}

static void read_banner(struct script *script)
{
	const char *words = script->reader->token.start + strlen("[edit");
	g_autofree char *path = g_strndup(words, strcspn(words, "]\n"));
	g_autoptr(report_t) unheard = report_new();

	g_ptr_array_set_size(script->levels, 1);
	script->showing = false;
	if (!*current_level(script) && *path)
		script->level_from_banner = move_to(script, level_enter(NULL, path, unheard));
	reader_skip_line(script->reader);
}

static bool take_abbreviation(struct reader *reader, const char *keyword, size_t shortest)
{
	return strlen(reader->token.text) >= shortest &&
	       g_str_has_prefix(keyword, reader->token.text) && reader_take(reader, TOKEN_WORD);
}

/* `show` prints what is inside a level, but a leaf or a whole list with its own keyword. */
static char *level_shown(const char *level, char *path)
{
	g_autoptr(report_t) unheard = report_new();
	char *shown = level_enter(level, g_strstrip(path), unheard);
	char *last_space = strrchr(path, ' ');

	if (shown || !last_space)
		return shown;
	*last_space = '\0';
	return level_enter(level, path, unheard);
}

static void follow_show(struct script *script, bool configuring)
{
	struct reader *reader = script->reader;

	if (!take_abbreviation(reader, "show", 2) ||
	    (!configuring && !take_abbreviation(reader, "configuration", 3)))
		return;

	g_autofree char *line =
		g_strndup(reader->token.start, strcspn(reader->token.start, "\r\n"));
	g_autofree char *path = g_strndup(line, strcspn(line, "|"));
	bool whole_paths = g_regex_match_simple("\\|\\s*d\\w*\\s+s\\w*\\s*(\\||$)", line, 0, 0);
	if (*path && !whole_paths)
		script->showing = script->level_from_banner = move_to(
			script, level_shown(configuring ? current_level(script) : "", path));
}

/* What follows a prompt counts only if it is a command that edits. */
static bool skip_clutter(struct script *script)
{
	struct reader *reader = script->reader;
	const char *start = reader->token.start;

	if (is_edit_banner(start)) {
		read_banner(script);
	} else if (is_role_banner(start)) {
		reader_resume(reader, strchr(start, '}') + 1);
	} else if (prompt_length(start)) {
		bool configuring = start[prompt_length(start) - 1] == '#';
		reader_resume(reader, start + prompt_length(start));
		if (script->showing && script->levels->len > 1)
			g_ptr_array_set_size(script->levels, script->levels->len - 1);
		script->showing = false;
		if (!configuring || !is_command(reader->token.text)) {
			follow_show(script, configuring);
			reader_skip_line(reader);
		}
	} else {
		return false;
	}
	return true;
}

static void read_statement(struct script *script, const struct tags *tags)
{
	struct cursor level = {.node = script->root, .floor = script->root};

	if (cursor_descend(&level, level_of_line(script), script->reader))
		curly_read_statement(script->reader, &level, tags);
	else
		curly_skip_statement(script->reader);
}

static void read_next(struct script *script)
{
	struct reader *reader = script->reader;
	struct tags tags = curly_read_tags(reader);
	bool marked = tags.added || tags.removed || tags.replace || tags.delete;

	if (reader_at(reader, TOKEN_END) || skip_clutter(script))
		return;
	if (reader_at(reader, TOKEN_CLOSE)) {
		reader_fail(reader, NULL, "syntax error; this closes nothing");
		reader_advance(reader);
	} else if (marked || at_statement(reader)) {
		read_statement(script, &tags);
	} else if (!run_command(script)) {
		while (!reader_at_line_end(reader))
			reader_advance(reader);
	}
}

void script_read(struct reader *reader, struct node *root, const char *level)
{
	g_autoptr(GPtrArray) levels = g_ptr_array_new_with_free_func(g_free);
	struct script script = {reader, root, levels};

	g_ptr_array_add(levels, g_strdup(level ?: ""));
	while (!reader_at(reader, TOKEN_END) && !reader_gave_up(reader))
		read_next(&script);
}
