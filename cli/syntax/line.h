/* One command as it was typed, split into words.
 *
 * A command ends at a semicolon, at a comment or at the end of the text. Offsets
 * count bytes from the start of the whole text, so that a caret can point at them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct word {
	char *text; /* without its quotes */
	size_t start, end;
	bool quoted;
	bool is_pipe;
};

typedef struct line {
	const char *text;
	GPtrArray *words;
	size_t end;
	const char *next;           /* the command after a semicolon, or NULL */
	bool in_quotes, in_comment; /* where the text ran out */
} line_t;

/* Splits the command that starts at `start`, which points into `text`. */
struct line *line_split(const char *text, const char *start);
void line_free(struct line *line);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(line_t, line_free)

static inline const struct word *line_word(const struct line *line, unsigned index)
{
	return line->words->pdata[index];
}

/* Where a word starts; for the index after the last, where the command ends. */
size_t line_offset(const struct line *line, unsigned index);

/* The index of the first pipe from `first` on, or else the number of words. */
unsigned line_find_pipe(const struct line *line, unsigned first);

/* The words from `first` to before `end`, as they were typed. */
char *line_slice(const struct line *line, unsigned first, unsigned end);

/* How to type a word so that it is read back the same. */
char *word_quote(const char *text);
