/* What the files that compile `security nat` share. */
#pragma once

#include "fwdd/compile/compiler.h"

/* Puts each pool in the plan, and in compiler->compiled. */
void compile_nat_pools(struct compiler *compiler, const struct node *nat);
void compile_nat_proxies(struct compiler *compiler, const struct node *nat);

/* Each reads a rule's `match` and `then`. */
void compile_source_rule(struct compiler *compiler, const struct node *node, struct nat_rule *rule);
void compile_destination_rule(struct compiler *compiler, const struct node *node,
                              struct nat_rule *rule);
void compile_static_rule(struct compiler *compiler, const struct node *node, struct nat_rule *rule);

/* From the prefixes and names of a match; `side` is "source" or "destination". */
void compile_nat_addresses(struct compiler *compiler, const struct node *match, const char *side,
                           struct address_match *addresses);
/* The single destination of a destination or static rule, or NULL after a report. */
const struct address *compile_nat_destination(struct compiler *compiler, const struct node *match);
/* From the protocols, ports and applications of a match. */
void compile_nat_services(struct compiler *compiler, const struct node *match,
                          application_list *applications);

/* The ports from the leaf or key `low` to the `to` of `parent`. Reports a backward range. */
struct port_range read_port_range(struct compiler *compiler, const struct node *parent,
                                  const struct node *low);
/* The struct port_range of each entry of a list; empty if there is none. */
GArray *read_port_list(struct compiler *compiler, const struct node *match, const char *list);

/* One application for every mix of these, each of which may be empty for all.
 * Ports with no protocol are TCP's and UDP's. */
void set_service_mix(struct compiler *compiler, application_list *applications,
                     const GArray *protocols, const GArray *sources, const GArray *destinations);
void set_one_address(struct compiler *compiler, struct address_match *side,
                     const struct address *address);
