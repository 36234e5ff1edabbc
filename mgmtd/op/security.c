/* `show security` and `clear security`, which fwdd answers: see fwdd/show/. */
#include "mgmtd/op/relay.h"

const struct operation security_operations[] = {
	{"get-zones-information", PERMIT_VIEW, relay_call},
	{"get-firewall-policies", PERMIT_VIEW, relay_call},
	{"get-security-policies-hit-count", PERMIT_VIEW, relay_call},
	{"clear-security-policies-hit-count", PERMIT_CLEAR, relay_call},
	{"match-firewall-policies", PERMIT_VIEW, relay_call},
	{"get-flow-session-information", PERMIT_VIEW, relay_call},
	{"clear-flow-session", PERMIT_CLEAR, relay_call},
	{"get-flow-statistics-all", PERMIT_VIEW, relay_call},
	{"get-flow-status-all", PERMIT_VIEW, relay_call},
	{"get-source-nat-rule-sets-information", PERMIT_VIEW, relay_call},
	{"get-destination-nat-rule-sets-information", PERMIT_VIEW, relay_call},
	{"get-static-nat-rule-information", PERMIT_VIEW, relay_call},
	{"get-source-nat-pool-information", PERMIT_VIEW, relay_call},
	{"get-destination-nat-pool-information", PERMIT_VIEW, relay_call},
	{"clear-nat-rule-statistics", PERMIT_CLEAR, relay_call},
	{0},
};
