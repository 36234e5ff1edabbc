/* The tokens of a command, of set syntax and of curly-brace syntax.
 *
 * A reader may be copied to come back to a place; only the first is cleared.
 * A token's text lasts until then. */
#pragma once

#include "schema/model/findings.h"
#include "schema/model/words.h"

enum token_kind {
	TOKEN_END = '\0',
	TOKEN_NEWLINE = '\n',
	TOKEN_SEMICOLON = ';',
	TOKEN_OPEN = '{',
	TOKEN_CLOSE = '}',
	TOKEN_LIST_OPEN = '[',
	TOKEN_LIST_CLOSE = ']',
	TOKEN_WORD = 'w',
	TOKEN_COMMENT = 'c',
	TOKEN_UNCLOSED = 'u', /* a quotation or a comment without its end */
};

struct token {
	enum token_kind kind;
	const char *text;
	const char *start; /* in the input */
	unsigned line;
	int column;
	bool quoted;
};

/* What is refused at once. Commit refuses the rest. */
enum rigour {
	RIGOUR_FILE,   /* typos */
	RIGOUR_STRICT, /* and malformed numbers and addresses */
	RIGOUR_TYPED,  /* and any bad value, near miss or ambiguous abbreviation */
};

typedef struct reader {
	struct token token; /* the next to be used */
	const char *rest, *line_start;
	const char *limit; /* where the text seems to end, or NULL */
	unsigned line;     /* stays 0 in what was typed */
	enum rigour rigour;
	bool replacing;           /* Junos heeds `replace:` only in `load replace` */
	bool tagged_only;         /* see struct load_options */
	const struct node *known; /* a root whose words pass however wrong, so they can be mended */
	GStringChunk *strings;
	struct report *report;
} reader_t;

struct reader reader_new(const char *text, enum rigour rigour, struct report *report);
void reader_clear(struct reader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader_t, reader_clear)

void reader_advance(struct reader *reader);

/* Goes on from a later place in the current token's line. */
void reader_resume(struct reader *reader, const char *place);
void reader_skip_line(struct reader *reader);

/* For the input, since g_str_has_prefix measures all the rest of it. */
static inline bool starts_with(const char *text, const char *prefix)
{
	return !strncmp(text, prefix, strlen(prefix));
}

static inline bool reader_at(const struct reader *reader, enum token_kind kind)
{
	return reader->token.kind == kind;
}

bool reader_at_line_end(const struct reader *reader);
bool reader_at_keyword(const struct reader *reader, const char *keyword);

/* Each uses the token up if it is the one asked for. */
bool reader_take(struct reader *reader, enum token_kind kind);
bool reader_take_keyword(struct reader *reader, const char *keyword);

/* Reports about the current token, which was read at `level`. reader_fail returns false. */
bool reader_fail(struct reader *reader, const struct node *level, const char *format, ...)
	G_GNUC_PRINTF(3, 4);
void reader_warn(struct reader *reader, const struct node *level, const char *message);
bool reader_expected(struct reader *reader, const struct node *level, const char *what);

/* Whether so much is wrong that the rest is not worth reading. */
bool reader_gave_up(const struct reader *reader);

/* The first byte that is not UTF-8, or is a control character other than white space; or NULL. */
const char *first_unreadable(const char *text, size_t size);
