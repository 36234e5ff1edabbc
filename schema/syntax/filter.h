/* NETCONF's subtree filters, as RFC 6241 section 6 defines them. */
#pragma once

#include "common/xml.h"
#include "schema/model/node.h"

/* Removes whatever the <configuration> children of `filter` do not select. The keys
 * of an entry stay with it, and recurse="false" selects an entry without its contents. */
void filter_apply(struct node *root, const xmlNode *filter);
