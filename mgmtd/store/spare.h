/* Plain copies of the last confirmed and the rescue configuration, beside the
 * database, from which a damaged one is replaced. */
#pragma once

#include "mgmtd/store/store.h"

#define SPARE_GOOD ".good"
#define SPARE_RESCUE ".rescue"

/* A NULL text removes the copy. A full disk leaves the earlier one. */
void spare_keep(const char *database, const char *suffix, const char *text);

/* Like store_open, but a damaged database is first moved aside. The new one starts
 * from the best copy, and its first revision says what happened. */
struct store *store_open_or_recover(const char *path, GError **error);

bool revision_is_recovery(const struct revision *revision);
