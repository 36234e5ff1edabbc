/* The operator's terminal, or a script on standard input.
 *
 * A terminal stays raw from start to end, so text that is pasted while a command
 * runs waits, whole and unechoed, for whoever reads next.
 * Ctrl-C sets a flag that every wait here honours, until it is cleared. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <termios.h>

#define KEY_INTERRUPT 0x03
#define KEY_END_OF_TEXT 0x04
#define FOR_EVER (-1)

struct terminal {
	bool interactive;
	bool interrupted;
	bool ends_with_reader; /* a wait ends the program once nobody reads its output */
	bool after_return;     /* the last key was CR, so an LF belongs to it */
	unsigned char keys[4096];
	size_t next_key, key_count;
	int signal_fd;
	unsigned length;                  /* 0 turns the pager off */
	unsigned width;                   /* 0 for no limit */
	bool length_is_set, width_is_set; /* by `set cli`, which a resize then leaves alone */
	unsigned idle_minutes; /* a wait for a key that lasts this long ends the program; or 0 */
	struct termios saved;
};

enum wait_result {
	WAIT_READY,
	WAIT_TIMED_OUT,
	WAIT_INTERRUPTED,
};

void terminal_open(struct terminal *terminal, bool interactive);
void terminal_close(struct terminal *terminal);

/* Makes a serial line hang up when it loses its carrier. */
void terminal_heed_carrier(struct terminal *terminal);

/* Lends the terminal, in its ordinary mode, to a program. Returns whether that succeeded. */
bool terminal_run(struct terminal *terminal, const char *const *argv);

/* Flushes standard output, then waits until `fd` can be read. -1 just waits. */
enum wait_result terminal_wait(struct terminal *terminal, int fd, int timeout_ms);
bool terminal_interrupted(struct terminal *terminal);

/* A byte, with every kind of line end as '\n'; KEY_INTERRUPT; or EOF. */
int terminal_read_key(struct terminal *terminal);
/* The same, calling `each_second` meanwhile. */
int terminal_read_key_while(struct terminal *terminal, void (*each_second)(void));
enum wait_result terminal_wait_for_key(struct terminal *terminal, int timeout_ms);

static inline bool terminal_has_input(struct terminal *terminal, int timeout_ms)
{
	return terminal_wait_for_key(terminal, timeout_ms) == WAIT_READY;
}

/* What has been read ahead, for a caller that goes on to read standard input itself. */
GString *terminal_take_unread(struct terminal *terminal);

/* One line of a script, without its end. NULL at the end of input. */
char *terminal_read_script_line(void);

/* A line, which is not echoed if it is a secret. NULL after Ctrl-C, or at the end of input. */
char *terminal_read_answer(struct terminal *terminal, const char *prompt);
char *terminal_read_secret(struct terminal *terminal, const char *prompt);

/* All up to a Ctrl-D, or the end of a script. NULL after Ctrl-C. */
GString *terminal_read_text(struct terminal *terminal);

/* Asks until the answer is yes or no. A script is never asked, and means yes. */
bool terminal_confirm(struct terminal *terminal, const char *question, bool by_default);
