#include "fwdd/policy/host_inbound.h"

#include "fwdd/match/match.h"

bool host_inbound_allows(struct host_inbound inbound, const struct flow_query *query)
{
	return applications_term(inbound.allowed, query) &&
	       !applications_term(inbound.excepted, query);
}

const char *host_inbound_statement(const struct snapshot *snapshot, const struct flow_query *query)
{
	list_foreach(service, snapshot->host_services)
		if (applications_term((application_list){service, 1}, query))
			return (*service)->name;
	return "system-services any-service";
}
