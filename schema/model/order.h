/* The order of list entries that Junos sorts: unit 2 before unit 10. */
#pragma once

#include "schema/statement.h"

/* Like strcmp, and zero only for equal keys. */
int order_of_keys(const struct statement *statement, const char *const *a, const char *const *b);
