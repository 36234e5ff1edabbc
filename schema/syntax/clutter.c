#include "schema/syntax/clutter.h"

#include <time.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define PROMPT_CHARACTERS LETTERS "0123456789@._-:~/"

static const char *const chatter[] = {"cli",
                                      "commit",
                                      "conf",
                                      "config",
                                      "configure",
                                      "run",
                                      "save",
                                      "set cli",
                                      "show",
                                      "status",
                                      "load merge terminal",
                                      "load override terminal",
                                      "load replace terminal",
                                      "load set terminal",
                                      "load complete",
                                      "configuration check succeeds",
                                      "Delete everything under this level?",
                                      "Entering configuration mode",
                                      "Exiting configuration mode",
                                      "Last login:",
                                      "--- JUNOS",
                                      "The configuration has been changed",
                                      "[Type ^D",
                                      "^D",
                                      "]]>]]>",
                                      "warning:",
                                      "=~=~=~=~=~=~=~=~=~=~=~= PuTTY log",
                                      "login as:",
                                      "login:",
                                      "Password:",
                                      "Using keyboard-interactive authentication."};

static bool starts_with_words(const char *text, const char *words)
{
	return starts_with(text, words) && strchr(" \t\r\n", text[strlen(words)]);
}

size_t prompt_length(const char *text)
{
	size_t length = strspn(text, PROMPT_CHARACTERS);
	bool has_host = memchr(text, '@', length);

	if (has_host && text[length] == ' ' && text[length + 1] == '#')
		length++;
	if (!length || !text[length] || !strchr(">#%", text[length]))
		return 0;
	return has_host || strchr(" \t\r\n", text[length + 1]) ? length + 1 : 0;
}

bool is_role_banner(const char *text)
{
	size_t length = *text == '{' ? strspn(text + 1, LETTERS "0123456789:-") : 0;

	return length && text[length + 1] == '}';
}

bool is_edit_banner(const char *text)
{
	return starts_with(text, "[edit]") || starts_with(text, "[edit ");
}

/* What `set cli timestamp` prints before each command's output. */
static bool is_timestamp(const char *line)
{
	struct tm time;
	const char *end = g_ascii_isupper(*line) ? strptime(line, "%b %d %T", &time) : NULL;

	return end && strchr("\r\n", *end);
}

bool is_chatter(const char *line)
{
	for (size_t i = 0; i < G_N_ELEMENTS(chatter); i++)
		if (starts_with_words(line, chatter[i]))
			return true;
	return starts_with(line, "```") || starts_with(line, "//") || is_timestamp(line);
}

bool skip_pager_prompt(struct reader *reader)
{
	const char *start = reader->token.start;
	const char *end = starts_with(start, "---(more") ? start + strcspn(start, ")\n") : "";

	if (!starts_with(end, ")---"))
		return false;
	reader_resume(reader, end + strlen(")---"));
	return true;
}

const char *after_clutter(const char *text)
{
	for (;; text = strchrnul(text, '\n')) {
		text += strspn(text, " \t\r\n");
		if (*text != '#' && !prompt_length(text) && !is_role_banner(text) &&
		    !is_edit_banner(text) && !is_chatter(text))
			return text;
	}
}

size_t length_before_clutter(const char *text)
{
	const char *end = text;

	for (const char *line = after_clutter(text); *line; line = after_clutter(end))
		end = strchrnul(line, '\n');
	return end - text;
}
