/* `wildcard range set interfaces ge-0/0/[0-3,7] disable`: one command for each number. */
#include "common/array.h"
#include "schema/editing/command.h"
#include "schema/model/subtree.h"

#define MOST_COMMANDS 10000

#define SPAN "\\d{1,9}(?:-\\d{1,9}(?: step \\d{1,9})?)?"
/* What is in quotes is text, and a list of values has spaces in its brackets. */
#define RANGE "\"(?:[^\"\\\\]|\\\\.)*\"(*SKIP)(*FAIL)|\\[(" SPAN "(?:, ?" SPAN ")*)\\]"

const char *const range_verbs[] = {"activate", "deactivate", "delete", "protect",
                                   "set",      "unprotect",  NULL};

struct expansion {
	const struct edit *edit;
	GRegex *range;
	GPtrArray *lines;
};

static bool expand(const struct expansion *expansion, const char *line);

static bool expand_span(const struct expansion *expansion, const char *before, const char *span,
                        const char *after)
{
	char *end;
	unsigned long first = strtoul(span, &end, 10);
	unsigned long last = *end ? strtoul(end + 1, &end, 10) : first;
	unsigned long step = *end ? strtoul(end + strlen(" step"), NULL, 10) : 1;

	if (last < first || !step)
		return reader_fail(expansion->edit->reader, NULL, "the range %s does not rise",
		                   span);
	for (unsigned long number = first; number <= last; number += step) {
		g_autofree char *line = g_strdup_printf("%s%lu%s", before, number, after);
		if (!expand(expansion, line))
			return false;
	}
	return true;
}

static bool expand(const struct expansion *expansion, const char *line)
{
	g_autoptr(GMatchInfo) match = NULL;
	int start, end;

	if (!g_regex_match(expansion->range, line, 0, &match)) {
		g_ptr_array_add(expansion->lines, g_strdup(line));
		return expansion->lines->len <= MOST_COMMANDS ||
		       reader_fail(expansion->edit->reader, NULL,
		                   "the ranges make more than %d commands", MOST_COMMANDS);
	}
	g_match_info_fetch_pos(match, 0, &start, &end);

	g_autofree char *before = g_strndup(line, start), *inside = g_match_info_fetch(match, 1);
	g_auto(GStrv) spans = g_strsplit(inside, ",", -1);
	for (char **span = spans; *span; span++)
		if (!expand_span(expansion, before, *span, line + end))
			return false;
	return true;
}

/* A column would point into a line that was never typed, so findings name that line instead. */
static bool run_line(const struct edit *edit, const struct edit_command *command, const char *line)
{
	g_autoptr(report_t) report = report_new();
	g_auto(reader_t) reader = reader_new(line, edit->reader->rigour, report);

	reader.known = edit->reader->known;
	reader_advance(&reader);

	bool done = command->run(&(struct edit){edit->root, edit->level, &reader});
	array_foreach(const struct finding, finding, report_findings(report)) {
		g_autofree char *message = g_strdup_printf("%s: %s", line, finding->message);
		report_word(edit->reader->report, finding->kind, NULL, NULL, message)->line =
			edit->reader->token.line;
	}
	return done;
}

static bool run_all_or_none(const struct edit *edit, const struct edit_command *command,
                            const GPtrArray *lines)
{
	g_autoptr(node_t) trial = node_new_root();

	node_copy_children(trial, edit->root, 0);
	array_foreach(const char, line, lines)
		if (!run_line(&(struct edit){trial, edit->level, edit->reader}, command, line))
			return false;
	node_clear(edit->root);
	node_copy_children(edit->root, trial, 0);
	return true;
}

bool edit_range(const struct edit *edit)
{
	const struct token *verb = &edit->reader->token;
	const struct edit_command *command = edit_command_named(verb->text);
	g_autofree char *line = g_strndup(verb->start, strcspn(verb->start, "\r\n"));
	g_autoptr(GRegex) range = g_regex_new(RANGE, 0, 0, NULL);
	g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);

	if (!command || !g_strv_contains(range_verbs, command->name))
		return reader_expected(edit->reader, NULL,
		                       "set, delete, activate, deactivate, protect or unprotect");
	if (!expand(&(struct expansion){edit, range, lines}, line) ||
	    !run_all_or_none(edit, command, lines))
		return false;
	reader_skip_line(edit->reader);
	return true;
}
