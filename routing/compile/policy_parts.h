/* What the files that compile policies share.
 *
 * Clauses are lines of a route map, each beginning with a space and ending with a newline. */
#pragma once

#include "routing/compile/policy.h"

/* Adds commands to the daemon of `use`, with each @ replaced by their name. */
struct policy_name policy_define(const struct policy_use *use, const char *commands);

/* The entry of the list [edit policy-options KIND] that `reference` names. */
const struct node *policy_lookup(const struct scope *scope, const char *kind,
                                 const struct node *reference);

/* The tag that BGP's copy of a route has from policy_offer_routes. */
const char *policy_tag(const char *protocol);

/* A route map entry needs all its clauses to match. So `from` becomes several sets
 * of clauses, of which a route must match one. There is none if no route here can. */
GPtrArray *policy_conditions(const struct policy_use *use, const struct node *from);

/* The clauses for all of `then`, bar where to go next. */
char *policy_actions(const struct policy_use *use, const struct node *then);

/* The clause for all the prefixes that `from` names: "" if it names none, and NULL
 * if it names none of this family. */
char *prefix_condition(const struct policy_use *use, const struct node *from);

char *as_path_condition(const struct policy_use *use, const struct node *reference);
char *community_condition(const struct policy_use *use, const struct node *reference);
void add_community_actions(const struct policy_use *use, const struct node *actions,
                           GString *clauses);
void find_community_targets(const struct scope *scope, const struct node *references,
                            GPtrArray *targets);
