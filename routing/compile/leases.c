/* The default routes that DHCP servers give. */
#include "network/lease.h"
#include "routing/compile/scope.h"

#define LEASE_PREFERENCE 12

void compile_leased_routes(const struct scope *scope)
{
	array_foreach(const struct network_unit, unit, scope->instance->units) {
		const struct lease *lease = unit_lease(unit);

		if (node_has(unit->dhcp, "no-default-route") || !lease || !lease->gateway.family)
			continue;

		/* Some clouds lease a /32, with a gateway that is on the link all the same. */
		struct ip_prefix subnet = ip_network(&lease->address);
		stanza_add(scope_vrf(scope), "ip route 0.0.0.0/0 %s %s %u%s",
		           ip_address_text(AF_INET, lease->gateway.bytes).text, unit->linux_name,
		           LEASE_PREFERENCE,
		           ip_contains(&subnet, &lease->gateway) ? "" : " onlink");
	}
}
