/* All that is wrong with a configuration, collected so that one run tells it all. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct node;
struct report;

struct report *report_new(void);
void report_free(struct report *report);
typedef struct report report_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(report_t, report_free)

/* The finding takes its [edit ...] path, its line and its word from `place`. The
 * message gives the cause and the way out. */
void report_error(struct report *report, const struct node *place, const char *format, ...)
	G_GNUC_PRINTF(3, 4);
void report_warning(struct report *report, const struct node *place, const char *format, ...)
	G_GNUC_PRINTF(3, 4);

bool report_failed(const struct report *report);
