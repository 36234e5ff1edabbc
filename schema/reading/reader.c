#include "schema/reading/reader.h"

#define PUNCTUATION ";{}[]"
#define SPACE " \t\r\f"
#define MOST_ERRORS 100

const char *first_unreadable(const char *text, size_t size)
{
	const char *end;

	g_utf8_validate_len(text, size, &end);
	for (const char *next = text; next < end; next++)
		if (g_ascii_iscntrl(*next) && !strchr("\t\r\n", *next))
			return next;
	return end < text + size ? end : NULL;
}

struct reader reader_new(const char *text, enum rigour rigour, struct report *report)
{
	struct reader reader = {
		.rest = text,
		.line_start = text,
		.line = rigour != RIGOUR_TYPED,
		.rigour = rigour,
		.strings = g_string_chunk_new(1024),
		.report = report,
	};

	reader_advance(&reader);
	return reader;
}

void reader_clear(struct reader *reader)
{
	g_string_chunk_free(reader->strings);
}

static void use_up(struct reader *reader, const char *end)
{
	for (; reader->rest < end; reader->rest++)
		if (*reader->rest == '\n' && reader->line) {
			reader->line++;
			reader->line_start = reader->rest + 1;
		}
}

static const char *after_space(const char *text)
{
	for (text += strspn(text, SPACE); starts_with(text, NO_BREAK_SPACE);
	     text += strspn(text, SPACE))
		text += strlen(NO_BREAK_SPACE);
	return *text == '#' ? strchrnul(text, '\n') : text;
}

static const char *end_of_word(const char *word)
{
	const char *end = word;

	/* A wildcard may hold brackets, as in <ge-0/0/[0-3]>. */
	if (*word == '<') {
		const char *closing = word + 1 + strcspn(word + 1, SPACE "\n;{}<>");
		end = *closing == '>' ? closing : word;
	}
	while (!strchr(SPACE "\n" PUNCTUATION, *end) && !starts_with(end, NO_BREAK_SPACE))
		end++;
	return end;
}

/* Each read_ function returns where its token ends. */
static const char *read_plain(struct reader *reader, enum token_kind kind, const char *start,
                              const char *end)
{
	reader->token.kind = kind;
	reader->token.text = g_string_chunk_insert_len(reader->strings, start, end - start);
	return end;
}

static const char *read_unclosed(struct reader *reader, const char *start)
{
	read_plain(reader, TOKEN_UNCLOSED, start, start + strcspn(start, "\r\n"));
	return strchr(start, '\0');
}

static const char *read_quoted(struct reader *reader, const char *start)
{
	g_autoptr(GString) text = g_string_new(NULL);
	const char *next = start + 1;

	for (; *next != '"'; next++) {
		if (!*next)
			return read_unclosed(reader, start);
		if (*next == '\\' && next[1] && strchr("\\\"nt", next[1])) {
			next++;
			g_string_append_c(text, *next == 'n' ? '\n' : *next == 't' ? '\t' : *next);
		} else if (*next != '\r') {
			g_string_append_c(text, *next);
		}
	}
	read_plain(reader, TOKEN_WORD, text->str, text->str + text->len);
	reader->token.quoted = true;
	return next + 1;
}

static const char *read_token(struct reader *reader, const char *start)
{
	if (*start == '"')
		return read_quoted(reader, start);
	if (starts_with(start, "/*")) {
		const char *end = strstr(start + 2, "*/");
		return end ? read_plain(reader, TOKEN_COMMENT, start, end + 2)
		           : read_unclosed(reader, start);
	}
	if (!*start || *start == '\n') {
		reader->token.kind = (unsigned char)*start;
		return start + (*start == '\n');
	}
	if (strchr(PUNCTUATION, *start))
		return read_plain(reader, *start, start, start + 1);
	return read_plain(reader, TOKEN_WORD, start, end_of_word(start));
}

void reader_advance(struct reader *reader)
{
	const char *start = after_space(reader->rest);

	reader->token = (struct token){.text = "",
	                               .start = start,
	                               .line = reader->line,
	                               .column = start - reader->line_start};
	if (!reader->limit || start < reader->limit)
		use_up(reader, read_token(reader, start));
}

void reader_resume(struct reader *reader, const char *place)
{
	reader->line = reader->token.line;
	reader->line_start = reader->token.start - reader->token.column;
	reader->rest = place;
	reader_advance(reader);
}

void reader_skip_line(struct reader *reader)
{
	reader_resume(reader, strchrnul(reader->token.start, '\n'));
}

bool reader_at_line_end(const struct reader *reader)
{
	return reader_at(reader, TOKEN_NEWLINE) || reader_at(reader, TOKEN_END);
}

bool reader_at_keyword(const struct reader *reader, const char *keyword)
{
	return reader_at(reader, TOKEN_WORD) && !reader->token.quoted &&
	       g_str_equal(reader->token.text, keyword);
}

bool reader_take(struct reader *reader, enum token_kind kind)
{
	bool found = reader_at(reader, kind);

	if (found)
		reader_advance(reader);
	return found;
}

bool reader_take_keyword(struct reader *reader, const char *keyword)
{
	return reader_at_keyword(reader, keyword) && reader_take(reader, TOKEN_WORD);
}

static void report_token(struct reader *reader, enum finding_kind kind, const struct node *level,
                         const char *message)
{
	struct finding *finding =
		report_word(reader->report, kind, level, reader->token.text, message);

	finding->line = reader->token.line;
	finding->column = reader->token.column;
}

bool reader_fail(struct reader *reader, const struct node *level, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	g_autofree char *message = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	report_token(reader, FINDING_ERROR, level, message);
	return false;
}

void reader_warn(struct reader *reader, const struct node *level, const char *message)
{
	report_token(reader, FINDING_WARNING, level, message);
}

bool reader_expected(struct reader *reader, const struct node *level, const char *what)
{
	if (reader_at(reader, TOKEN_UNCLOSED))
		return reader_fail(reader, level, "syntax error; this is never closed with %s",
		                   *reader->token.text == '"' ? "a quotation mark" : "*/");
	return reader_fail(reader, level, "syntax error, expecting %s", what);
}

bool reader_gave_up(const struct reader *reader)
{
	return report_error_count(reader->report) >= MOST_ERRORS;
}
