/* The services and protocols of `host-inbound-traffic`, as one table.
 *
 * A unit's `host_inbound` has a bit for each row that it allows, and a bit for
 * `any-service`. */
#pragma once

#include "fwdd/policy/query.h"

/* Whether this flow to the router is let in. IPv6 neighbour discovery, like ARP,
 * is not this table's concern. */
bool host_inbound_allows(uint64_t allowed, const struct flow_query *query);

/* The statement that would let the flow in, such as "system-services ssh". */
const char *host_inbound_statement(const struct flow_query *query);

/* The bits of one word of `system-services` or `protocols`, `all` included. */
uint64_t host_inbound_bits(const char *list, const char *word);
