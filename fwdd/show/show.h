/* The handlers of `show security`, `clear security` and `monitor`, which server/security.c lists.
 */
#pragma once

#include "fwdd/control/request.h"

typedef bool request_fn(struct request *request, GError **error);

request_fn show_zones;
request_fn show_policies, show_hit_counts, clear_policy_counters, show_matching_policy;
request_fn show_explanation;
request_fn monitor_traffic, monitor_drops;
request_fn show_screen, show_screen_statistics, clear_screen_statistics;
request_fn show_sessions, clear_sessions;
request_fn show_flow_statistics, clear_flow_statistics, show_flow_status, show_alg_status;
request_fn show_source_nat_rules, show_destination_nat_rules, show_static_nat_rules;
request_fn show_source_nat_pools, show_destination_nat_pools, clear_nat_counters;
request_fn show_source_nat_summary, show_destination_nat_summary;
