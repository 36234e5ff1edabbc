/* savin-metrics: the Prometheus endpoint.
 *
 * It is one more client of mgmtd, with an account of its own whose class is
 * read-only. So each metric is a number that some show command prints too. */
#pragma once

#include "common/xml.h"

#define MAX_LABELS 3

/* One metric family, as XPath over a reply. */
struct family {
	const char *name, *type, *help;
	const char *rows;  /* selects an element for each sample */
	const char *value; /* from that element: a number, or a truth for 1 and 0 */
	struct {
		const char *name, *path;
	} labels[MAX_LABELS];
};

/* One call, and what is taken from its reply. */
struct source {
	const char *name;
	const char *rpc;
	const char *flag;  /* an empty element inside the call, or NULL */
	bool per_instance; /* it is made for each routing instance, which becomes a label */
	const struct family *families; /* ends with an empty row */
};

/* Ends with an empty row. */
extern const struct source sources[];

/* All metrics in Prometheus's text format; NULL if mgmtd does not answer. */
char *scrape(GError **error);
