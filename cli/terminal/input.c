/* Input that is not a command: answers, passwords and text to load. None of it is completed
 * or kept in the history. */
#include "cli/terminal/terminal.h"

#include <stdio.h>

#define KEY_DELETE 0x7f
#define KEY_KILL_LINE 0x15

char *terminal_read_script_line(void)
{
	g_autofree char *line = NULL;
	size_t capacity = 0;

	fflush(stdout);
	ssize_t length = getline(&line, &capacity, stdin);
	if (length < 0)
		return NULL;
	while (length > 0 && (line[length - 1] == '\n' || line[length - 1] == '\r'))
		length--;
	return g_strndup(line, length);
}

GString *terminal_take_unread(struct terminal *terminal)
{
	if (!terminal->interactive)
		return g_string_new_len(stdin->_IO_read_ptr,
		                        stdin->_IO_read_end - stdin->_IO_read_ptr);

	size_t first = MIN(terminal->next_key, terminal->key_count);
	terminal->next_key = terminal->key_count;
	return g_string_new_len((char *)terminal->keys + first, terminal->key_count - first);
}

static void erase_character(GString *line, bool echo)
{
	const char *last = g_utf8_find_prev_char(line->str, line->str + line->len);

	g_string_truncate(line, last ? last - line->str : 0);
	if (echo && last)
		fputs("\b \b", stdout);
}

static void take_key(GString *line, int key, bool echo)
{
	if (key == KEY_DELETE || key == '\b') {
		erase_character(line, echo);
	} else if (key == KEY_KILL_LINE) {
		while (line->len)
			erase_character(line, echo);
	} else if (key == '\t' || key >= ' ') {
		g_string_append_c(line, key);
		if (echo)
			putchar(key);
	}
}

/* Returns the key that ended the line. */
static int read_line(struct terminal *terminal, GString *line, bool echo)
{
	int key;

	while ((key = terminal_read_key(terminal)) != '\n' && key != KEY_INTERRUPT &&
	       key != KEY_END_OF_TEXT && key != EOF)
		take_key(line, key, echo);
	putchar('\n');
	return key;
}

static char *ask(struct terminal *terminal, const char *prompt, bool echo)
{
	GString *line = g_string_new(NULL);

	fputs(prompt, stdout);
	bool answered = read_line(terminal, line, echo) == '\n';
	return g_string_free(line, !answered);
}

char *terminal_read_answer(struct terminal *terminal, const char *prompt)
{
	return ask(terminal, prompt, true);
}

char *terminal_read_secret(struct terminal *terminal, const char *prompt)
{
	return terminal->interactive ? ask(terminal, prompt, false) : terminal_read_script_line();
}

static GString *read_script_text(void)
{
	GString *text = g_string_new(NULL);
	char *line;

	while ((line = terminal_read_script_line())) {
		char *end = strchr(line, KEY_END_OF_TEXT);

		g_string_append_len(text, line, end ? end - line : -1);
		g_string_append_c(text, '\n');
		g_free(line);
		if (end)
			break;
	}
	return text;
}

GString *terminal_read_text(struct terminal *terminal)
{
	if (!terminal->interactive)
		return read_script_text();

	g_autoptr(GString) text = g_string_new(NULL);
	int key;

	puts("[Type ^D at a new line to end input]");
	do {
		g_autoptr(GString) line = g_string_new(NULL);

		key = read_line(terminal, line, true);
		g_string_append_printf(text, "%s\n", line->str);
	} while (key == '\n');
	return key == KEY_END_OF_TEXT ? g_steal_pointer(&text) : NULL;
}

bool terminal_confirm(struct terminal *terminal, const char *question, bool by_default)
{
	g_autofree char *prompt =
		g_strdup_printf("%s [yes,no] (%s) ", question, by_default ? "yes" : "no");

	while (terminal->interactive) {
		g_autofree char *answer = terminal_read_answer(terminal, prompt);

		if (!answer)
			return false;
		if (!*g_strstrip(answer))
			return by_default;
		if (g_ascii_strncasecmp("yes", answer, strlen(answer)) == 0)
			return true;
		if (g_ascii_strncasecmp("no", answer, strlen(answer)) == 0)
			return false;
	}
	return true;
}
