/* What NETCONF's own operations share. They are those of RFC 6241, on the same
 * candidate and committer as Junos's. */
#pragma once

#include "common/rpc_error.h"
#include "mgmtd/op/configuration.h"

enum datastore {
	STORE_CANDIDATE = 1 << 0,
	STORE_RUNNING = 1 << 1,
};

/* Reads the child <source> or <target>, which must name one of the `allowed` datastores. */
bool read_datastore(const xmlNode *request, const char *role, unsigned allowed,
                    enum datastore *datastore, GError **error);

/* Refuses any child but these. An option that is passed over could do harm. */
bool check_options(const xmlNode *request, const char *const *known, GError **error);
#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Writes the findings, and <ok/> unless one is an error. Returns true. */
bool reply_outcome(struct reply *reply, const struct report *report);
