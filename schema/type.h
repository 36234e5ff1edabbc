/* The kinds of value that a statement or a command takes. */
#pragma once

#include "schema/statement.h"

struct type {
	const char *name;
	const char *expected; /* completes "expected ..." */
	/* The one spelling that is stored, or NULL if the word is not of this type. */
	char *(*canonical)(const char *word);
	/* What backends read, where a stored value has several spellings. May be NULL. */
	char *(*reduce)(const char *stored);
};

/* NULL if there is no such type. */
const struct type *type_named(const char *name);

/* Sets an argument's bounds from "1..4094". NULL allows any 32-bit number. */
bool argument_set_range(struct argument *argument, const char *range);

/* The stored form of a word. If there is none, NULL, and `error` says what is expected. */
char *argument_check(const struct argument *argument, const char *word, GError **error);

/* The form that backends read of a word of this type and range, or NULL as above. */
char *type_check(const char *type, const char *range, const char *word, GError **error);
