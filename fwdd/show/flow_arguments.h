/* The arguments that describe flows. */
#pragma once

#include "fwdd/match/query.h"
#include "fwdd/show/answer.h"

/* Fills in the addresses, protocol and ports. ICMP is an echo request unless a
 * type is given. */
bool read_flow_arguments(const struct answer *answer, struct flow_query *query, GError **error);

/* A number that has passed its type in mgmtd. A range gives its start. */
unsigned number_argument(const struct answer *answer, const char *name, unsigned absent);

/* For an argument that is absent, these give every port, and a prefix of no family. */
struct port_range ports_argument(const struct answer *answer, const char *name);
struct ip_prefix prefix_argument(const struct answer *answer, const char *name);

/* The flow and where it arrives, for a trial that has its snapshot. */
struct trial;
bool read_question(const struct answer *answer, struct trial *trial, GError **error);
