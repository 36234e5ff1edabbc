/* What the files that compile [edit snmp] share. */
#pragma once

#include "mgmtd/system/plan.h"

/* One word of net-snmp's configuration, from one line of text. */
char *snmp_quote(const char *text);

/* Communities, users and views, as an array of net-snmp's lines. */
json_t *snmp_access_lines(const struct node *config, struct report *report);
