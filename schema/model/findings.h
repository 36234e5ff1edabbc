/* The library's own ways to add to a report. */
#pragma once

#include "schema/model/node.h"
#include "schema/report.h"

/* About a statement of the configuration. */
void report_statement(struct report *report, enum finding_kind kind, const struct node *place,
                      const char *format, ...) G_GNUC_PRINTF(4, 5);

/* About a word that was being read at `level`. Either may be NULL. The caller may
 * then set the finding's line and column. */
struct finding *report_word(struct report *report, enum finding_kind kind, const struct node *level,
                            const char *word, const char *message);

unsigned report_error_count(const struct report *report);
