/* Whether one flow meets one struct match, and whether one match takes in another. */
#pragma once

#include "fwdd/match/query.h"

bool address_holds(const struct address *address, int family, ip_number number);

/* The first term of these applications that the flow meets, or NULL. */
const struct application_term *applications_term(application_list applications,
                                                 const struct flow_query *query);

/* The same, but NULL too if the flow is not between the addresses of the match. */
const struct application_term *match_term(const struct match *match,
                                          const struct flow_query *query);

/* True only if every flow that meets `inner` meets `outer`. It may miss a range
 * that several separately listed addresses or terms cover between them. */
bool match_covers(const struct match *outer, const struct match *inner);
