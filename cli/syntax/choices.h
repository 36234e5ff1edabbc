/* What could be typed at some place in a line, as `?` lists it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum choice_kind {
	CHOICE_KEYWORD,
	CHOICE_NAME,        /* the operator's own, which a space must not complete */
	CHOICE_PLACEHOLDER, /* like <name>: listed, but never inserted */
};

struct choice {
	enum choice_kind kind;
	char marker; /* '>' for a level, '+' for a list of values, or ' ' */
	char *word;
	char *help;
};

/* An array of struct choice. */
GPtrArray *choices_new(void);
struct choice *choices_add(GPtrArray *choices, enum choice_kind kind, const char *word,
                           const char *help);

/* Sorts by word after the placeholders, with numbers in numeric order. */
void choices_sort(GPtrArray *choices);

char *choices_listing(const GPtrArray *choices);
