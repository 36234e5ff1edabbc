/* `host-inbound-traffic`: which flows may reach the router itself. */
#pragma once

#include "fwdd/match/query.h"

/* IPv6 neighbour discovery, like ARP, needs no permission and is not asked about. */
bool host_inbound_allows(struct host_inbound inbound, const struct flow_query *query);

/* The statement that would let the flow in, such as "system-services ssh". */
const char *host_inbound_statement(const struct snapshot *snapshot, const struct flow_query *query);
