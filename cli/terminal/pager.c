#include "cli/terminal/pager.h"

#include "cli/terminal/print.h"

#include <regex.h>
#include <stdio.h>

#define MEMORY_LINES 10000
#define PROMPT "---(more)---"
#define CONTROL(letter) ((letter) & 0x1f)
#define KEY_ESCAPE 0x1b
#define ESCAPE_WAIT_MS 100

static const char help[] = "Space  next screen      b  previous screen    /  search\n"
			   "Enter  next line        k  previous line      n  search again\n"
			   "d      half a screen    u  half a screen back\n"
			   "G, N   all the rest     g  start              q  quit\n";

struct pager {
	struct terminal *terminal;
	char *lines[MEMORY_LINES]; /* a ring, by line number */
	size_t count;              /* of lines received */
	size_t next;               /* the line to show next */
	long rows_left;            /* before the next prompt */
	regex_t pattern;
	bool has_pattern, searching, quit;
};

static long screen_rows(const struct pager *pager)
{
	return MAX((long)pager->terminal->length - 1, 1);
}

static long rows_of(const struct pager *pager, const char *line)
{
	unsigned width = text_width(line, strlen(line));

	return pager->terminal->width && width ? (width - 1) / pager->terminal->width + 1 : 1;
}

static void scroll_back(struct pager *pager, size_t lines)
{
	size_t oldest = pager->count - MIN(pager->count, MEMORY_LINES);

	pager->next -= MIN(pager->next - oldest, lines + screen_rows(pager));
	pager->rows_left = screen_rows(pager);
}

static void search_again(struct pager *pager)
{
	pager->searching = pager->has_pattern;
	pager->rows_left = pager->searching ? screen_rows(pager) : 0;
}

static void search(struct pager *pager)
{
	g_autofree char *text = terminal_read_answer(pager->terminal, "Search for: ");

	if (text && *text) {
		if (pager->has_pattern)
			regfree(&pager->pattern);
		pager->has_pattern = !regcomp(&pager->pattern, text, REG_EXTENDED | REG_ICASE);
		if (!pager->has_pattern)
			complain("error: '%s' is not a regular expression\n", text);
	}
	search_again(pager);
}

/* Reads the rest of an escape sequence, and gives the plain key that does the same. */
static int read_cursor_key(struct pager *pager)
{
	int last = 0;

	while (terminal_has_input(pager->terminal, ESCAPE_WAIT_MS)) {
		int key = terminal_read_key(pager->terminal);

		if (key != '[' && key != 'O' && !g_ascii_isdigit(key))
			return key == 'A' ? 'k' : key == 'B' ? 'j' : last == '5' ? 'b' : ' ';
		last = key;
	}
	return 0;
}

static void obey(struct pager *pager, int key)
{
	long screen = screen_rows(pager);

	switch (key == KEY_ESCAPE ? read_cursor_key(pager) : key) {
	case ' ':
	case 'f':
	case CONTROL('f'):
		pager->rows_left = screen;
		break;
	case '\n':
	case 'j':
	case CONTROL('n'):
		pager->rows_left = 1;
		break;
	case 'd':
	case '\t':
	case CONTROL('d'):
		pager->rows_left = (screen + 1) / 2;
		break;
	case 'G':
	case 'N':
	case CONTROL('e'):
		pager->rows_left = LONG_MAX;
		break;
	case 'b':
	case CONTROL('b'):
		scroll_back(pager, screen);
		break;
	case 'k':
	case CONTROL('p'):
		scroll_back(pager, 1);
		break;
	case 'u':
	case CONTROL('u'):
		scroll_back(pager, screen / 2);
		break;
	case 'g':
	case CONTROL('a'):
		scroll_back(pager, MEMORY_LINES);
		break;
	case '/':
		search(pager);
		break;
	case 'n':
		search_again(pager);
		break;
	case 'h':
	case '?':
		fputs(help, stdout);
		break;
	case 'q':
	case 'Q':
	case KEY_INTERRUPT:
	case EOF:
		pager->quit = true;
		break;
	default:
		break;
	}
}

static void prompt(struct pager *pager)
{
	fputs(PROMPT, stdout);
	int key = terminal_read_key(pager->terminal);
	printf("\r%*s\r", (int)strlen(PROMPT), "");
	obey(pager, key);
}

static void show_next(struct pager *pager)
{
	const char *line = pager->lines[pager->next++ % MEMORY_LINES];

	if (pager->searching && regexec(&pager->pattern, line, 0, NULL, 0) != 0)
		return;
	pager->searching = false;
	pager->rows_left -= rows_of(pager, line);
	say("%s\n", line);
}

bool pager_show(struct pager *pager, const char *line)
{
	g_set_str(&pager->lines[pager->count++ % MEMORY_LINES], line);
	while (pager->next < pager->count && !pager->quit) {
		if (pager->rows_left > 0)
			show_next(pager);
		else
			prompt(pager);
	}
	return !pager->quit;
}

struct pager *pager_new(struct terminal *terminal)
{
	struct pager *pager = g_new0(struct pager, 1);

	pager->terminal = terminal;
	pager->rows_left = screen_rows(pager);
	return pager;
}

void pager_free(struct pager *pager)
{
	if (pager->searching)
		say("Pattern not found\n");
	if (pager->has_pattern)
		regfree(&pager->pattern);
	for (size_t i = 0; i < MEMORY_LINES; i++)
		g_free(pager->lines[i]);
	g_free(pager);
}
