/* How a command reads the rest of its line. */
#include "schema/editing/command.h"

#include "schema/model/findings.h"
#include "schema/model/words.h"

#define WHITE_SPACE " \t\r\n"

bool edit_expect_end(const struct edit *edit)
{
	if (reader_take(edit->reader, TOKEN_SEMICOLON) && edit->reader->rigour != RIGOUR_TYPED)
		return true;
	while (reader_take(edit->reader, TOKEN_COMMENT))
		;
	return reader_at(edit->reader, TOKEN_END) ||
	       (reader_at(edit->reader, TOKEN_NEWLINE) &&
	        (edit->reader->rigour != RIGOUR_TYPED || !*edit->reader->rest)) ||
	       reader_expected(edit->reader, NULL, "the end of the line");
}

bool edit_read_place(const struct edit *edit, struct place *place, const char *const *stops)
{
	return cursor_descend(&place->cursor, edit->level, edit->reader) &&
	       cursor_read(&place->cursor, edit->reader, stops) && (stops || edit_expect_end(edit));
}

char *edit_read_pattern(const struct edit *edit, const char *what)
{
	struct reader *reader = edit->reader;
	const char *start = reader->token.start;

	if (reader_at_line_end(reader) || reader_at(reader, TOKEN_UNCLOSED)) {
		reader_expected(reader, NULL, what);
		return NULL;
	}
	if (reader->token.quoted) {
		char *word = g_strdup(reader->token.text);
		reader_advance(reader);
		return word;
	}

	size_t length = strcspn(start, WHITE_SPACE);
	reader_resume(reader, start + length);
	return g_strndup(start, length);
}

static const char *start_of_last_word(struct reader ahead)
{
	const char *last = ahead.token.start;

	for (; !reader_at_line_end(&ahead); reader_advance(&ahead))
		if (strchr(WHITE_SPACE, ahead.token.start[-1]))
			last = ahead.token.start;
	return last;
}

char *edit_read_place_and_word(const struct edit *edit, struct place *place, const char *what)
{
	struct reader *reader = edit->reader;

	reader->limit = start_of_last_word(*reader);
	reader_resume(reader, reader->token.start);

	bool read = edit_read_place(edit, place, NULL);
	reader->limit = NULL;
	reader_resume(reader, reader->token.start);

	g_autofree char *word = read ? edit_read_pattern(edit, what) : NULL;
	return word && edit_expect_end(edit) ? g_steal_pointer(&word) : NULL;
}

bool edit_refuse(const struct edit *edit, const struct node *node, const char *message)
{
	g_autofree char *address = node_address(node);

	report_word(edit->reader->report, FINDING_ERROR, NULL, address, message)->line =
		edit->reader->token.line;
	return false;
}
