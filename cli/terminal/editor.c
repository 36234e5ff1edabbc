#include "cli/terminal/editor.h"

#include "cli/terminal/print.h"

#include <stdio.h>

#include <readline/history.h>
#include <readline/readline.h>

#define HISTORY_LINES 1000
#define ESCAPE_WAIT_MS 500
#define WIDEST_SCREEN 1024

/* A network cuts a paste into pieces, and a piece can end at any key. These are how long
 * such a key waits for the next piece, in a paste's first line and in its later ones. */
#define BURST_GAP_MS 30
#define PASTE_GAP_MS 1000

/* readline's callbacks carry no context. */
static struct editor *active;

static void show_news(void)
{
	g_autofree char *news = active->news(active->context);

	if (!news)
		return;
	say("\n%s", news);
	rl_forced_update_display();
}

static int read_key(FILE *stream G_GNUC_UNUSED)
{
	int key;

	do {
		key = terminal_read_key_while(active->terminal, show_news);
	} while (key == KEY_END_OF_TEXT && !rl_end && active->ignores_ctrl_d);
	active->terminal->interrupted = false;
	active->key_came_in_burst = active->more_was_waiting;
	active->more_was_waiting = terminal_has_input(active->terminal, 0);
	/* readline would run the half-typed line. */
	if (key == EOF)
		rl_replace_line("", true);
	/* Only CR runs the line that a search has found. */
	return key == '\n' ? '\r' : key;
}

static int input_is_available(void)
{
	bool within_sequence = RL_ISSTATE(RL_STATE_MULTIKEY | RL_STATE_ISEARCH);

	return terminal_has_input(active->terminal, within_sequence ? ESCAPE_WAIT_MS : 0);
}

static bool key_is_pasted(void)
{
	if (active->more_was_waiting)
		return true;
	if (!active->key_came_in_burst)
		return false;
	active->more_was_waiting = terminal_has_input(
		active->terminal, active->in_paste ? PASTE_GAP_MS : BURST_GAP_MS);
	return active->more_was_waiting;
}

/* Moves below the line, leaving it on the screen with `mark` after it. */
static void leave_line(const char *mark)
{
	int point = rl_point;

	rl_point = rl_end;
	rl_redisplay();
	rl_point = point;
	say("%s\n", mark);
	rl_on_new_line();
}

static void replace_before_cursor(const char *line)
{
	g_autofree char *safe = printable(line);

	rl_delete_text(0, rl_point);
	rl_point = 0;
	rl_insert_text(safe);
}

static int help(int count, int key)
{
	if (key_is_pasted())
		return rl_insert(count, key);

	g_autofree char *line = g_strndup(rl_line_buffer, rl_point);
	enum help_key kind = key == '?' ? HELP_QUESTION : key == '\t' ? HELP_TAB : HELP_SPACE;
	struct advice advice = active->advise(line, kind, active->context);

	if (advice.listing) {
		leave_line(key == '?' ? "?" : "");
		say("%s", advice.listing);
	}
	if (advice.line)
		replace_before_cursor(advice.line);
	g_free(advice.line);
	g_free(advice.listing);
	return 0;
}

static int abandon_line(int count G_GNUC_UNUSED, int key G_GNUC_UNUSED)
{
	leave_line("^C");
	rl_replace_line("", true);
	rl_done = true;
	return 0;
}

static void bind_keys(void)
{
	rl_bind_key(' ', help);
	rl_bind_key('\t', help);
	rl_bind_key('?', help);
	rl_bind_key(KEY_INTERRUPT, abandon_line);
	rl_bind_key(CTRL('x'), rl_kill_full_line);
	rl_bind_key(CTRL('u'), rl_kill_full_line);
	/* Home, Delete and End, as the Linux console and PuTTY send them. */
	rl_bind_keyseq("\\e[1~", rl_beg_of_line);
	rl_bind_keyseq("\\e[3~", rl_delete);
	rl_bind_keyseq("\\e[4~", rl_end_of_line);
}

void editor_start(struct editor *editor)
{
	active = editor;
	rl_readline_name = "savin";
	rl_getc_function = read_key;
	rl_input_available_hook = input_is_available;
	rl_inhibit_completion = true;

	/* The terminal's modes and signals are looked after already. */
	rl_catch_signals = false;
	rl_catch_sigwinch = false;
	rl_prep_term_function = NULL;
	rl_deprep_term_function = NULL;
	rl_tty_set_echoing(true);

	rl_initialize();
	rl_variable_bind("editing-mode", "emacs");
	rl_variable_bind("enable-active-region", "off");
	rl_variable_bind("revert-all-at-newline", "on");
	bind_keys();
	stifle_history(HISTORY_LINES);
}

static int line_width(const struct editor *editor)
{
	/* On a dumb terminal readline would scroll sideways, and a tool would miss its echo. */
	bool scrolls = !rl_get_termcap("up");

	return scrolls || !editor->terminal->width ? WIDEST_SCREEN : (int)editor->terminal->width;
}

char *editor_read_line(struct editor *editor, const char *prompt)
{
	g_autofree char *safe = printable(prompt);

	editor->in_paste = editor->more_was_waiting = terminal_has_input(editor->terminal, 0);
	rl_set_screen_size(0, line_width(editor));
	return readline(safe);
}

void editor_remember(const char *line)
{
	g_autoptr(GDateTime) now = g_date_time_new_now_local();
	g_autofree char *time = g_date_time_format(now, "%T");

	add_history(line);
	add_history_time(time);
}

GStrv editor_history(void)
{
	g_autoptr(GStrvBuilder) lines = g_strv_builder_new();

	for (HIST_ENTRY **entry = history_list(); entry && *entry; entry++)
		g_strv_builder_take(
			lines, g_strdup_printf("%s -- %s", (*entry)->timestamp, (*entry)->line));
	return g_strv_builder_end(lines);
}
