/* Running another program to its end. No shell is involved. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define ARGV(...) ((const char *const[]){__VA_ARGS__, NULL})

/* On failure, the error holds what the program wrote to standard error. */
bool process_run(const char *const *argv, GError **error);
