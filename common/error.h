/* Failures whose message is meant for the operator. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Sets *error and returns false, so that a caller can `return fail(...)`. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The same, followed by ": " and the text of errno. */
bool fail_errno(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
