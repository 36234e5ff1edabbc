/* The library's own ways to add to a report. */
#pragma once

#include "schema/model/node.h"
#include "schema/report.h"

/* About a word that was being read at `level`. Either may be NULL. The caller may
 * then set the finding's line and column. */
struct finding *report_word(struct report *report, enum finding_kind kind, const struct node *level,
                            const char *word, const char *message);

unsigned report_error_count(const struct report *report);
