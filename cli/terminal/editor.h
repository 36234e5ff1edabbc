/* Reads command lines with readline: history, Emacs keys, and keys that complete.
 *
 * Space, Tab and `?` complete only when they are typed. In pasted text, which is
 * told by more keys following at once, they are plain characters. */
#pragma once

#include "cli/terminal/terminal.h"

enum help_key {
	HELP_SPACE,
	HELP_TAB,
	HELP_QUESTION,
};

struct advice {
	char *line;    /* replaces all that is before the cursor; NULL leaves it */
	char *listing; /* printed below the line, unless NULL */
};

/* `line` is what stands before the cursor. */
typedef struct advice adviser_fn(const char *line, enum help_key key, void *context);

struct editor {
	struct terminal *terminal;
	adviser_fn *advise;
	char *(*news)(void *context); /* text to show while the operator types, or NULL */
	void *context;
	bool ignores_ctrl_d;   /* on an empty line, where it would end the input */
	bool in_paste;         /* this line was waiting before its prompt */
	bool more_was_waiting; /* behind the last key */
	bool key_came_in_burst;
};

/* There is one editor in a program, as readline has one state. */
void editor_start(struct editor *editor);

/* NULL at the end of input. */
char *editor_read_line(struct editor *editor, const char *prompt);

void editor_remember(const char *line);

/* The lines remembered, oldest first, each after its time of day. */
GStrv editor_history(void);
