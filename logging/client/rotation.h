/* A log file that keeps to its size, and never fills the disk. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct rotation {
	char *path;
	gint64 size;
	int files; /* old ones to keep, as PATH.0 and up */
	int fd;    /* starts as -1 */
};

bool rotation_write_line(struct rotation *log, const char *line, GError **error);
void rotation_clear(struct rotation *log);
