/* The only way by which text from the router or a file reaches the screen.
 *
 * Characters that could steer a terminal are shown as U+FFFD. */
#pragma once

#include <glib.h>
#include <stdbool.h>

char *printable(const char *text);

void say(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Writes to standard error and returns false, so that a caller can `return complain(...)`. */
bool complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* How many columns the first `size` bytes fill. */
unsigned text_width(const char *text, size_t size);
