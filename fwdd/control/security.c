/* The operational RPCs that mgmtd relays, by their own names. */
#include "fwdd/show/show.h"

const struct request_handler security_requests[] = {
	{"get-zones-information", show_zones},
	{"get-firewall-policies", show_policies},
	{"get-security-policies-hit-count", show_hit_counts},
	{"clear-security-policies-hit-count", clear_policy_counters},
	{"match-firewall-policies", show_matching_policy},
	{"get-security-explanation", show_explanation},
	{"get-flow-session-information", show_sessions},
	{"clear-flow-session", clear_sessions},
	{"get-flow-statistics-all", show_flow_statistics},
	{"clear-flow-statistics", clear_flow_statistics},
	{"get-flow-status-all", show_flow_status},
	{"get-ids-statistics", show_screen_statistics},
	{"clear-ids-statistics", clear_screen_statistics},
	{"get-alg-status", show_alg_status},
	{"get-source-nat-rule-sets-information", show_source_nat_rules},
	{"get-destination-nat-rule-sets-information", show_destination_nat_rules},
	{"get-static-nat-rule-information", show_static_nat_rules},
	{"get-source-nat-pool-information", show_source_nat_pools},
	{"get-destination-nat-pool-information", show_destination_nat_pools},
	{"clear-nat-rule-statistics", clear_nat_counters},
	{"monitor-traffic", monitor_traffic},
	{"monitor-security-packet-drop", monitor_drops},
	{0},
};
