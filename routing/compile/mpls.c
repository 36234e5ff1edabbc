#include "routing/compile/scope.h"

#include "routing/frr/change.h"

#define HELLO_SECONDS 5
#define HELLOS_UNTIL_LOST 3
#define KEY_SIZE 79
#define KEEPALIVE_TIMEOUT_SECONDS 30

static void check_units(const struct scope *scope, const struct node *protocol)
{
	node_foreach(entry, protocol, "interface") {
		const struct network_unit *unit = scope_listed_unit(scope, entry);

		if (unit && !unit->mpls && unit->port->kind == PORT_DATA &&
		    !node_has(entry, "disable"))
			report_warning(scope->report, entry,
			               "'%s' has no effect until the unit has 'family mpls'",
			               unit->name);
	}
}

static void compile_discovery(const struct scope *scope, struct stanza *family,
                              const struct network_unit *unit, const struct node *entry)
{
	struct stanza *interface = stanza_add(family, "interface %s", unit->linux_name);
	unsigned hello = node_uint(entry, "hello-interval", HELLO_SECONDS);
	unsigned hold = node_uint(entry, "hold-time", MIN(hello * HELLOS_UNTIL_LOST, UINT16_MAX));

	if (hold <= hello && node_has(entry, "hold-time"))
		report_error(scope->report, node_get(entry, "hold-time"),
		             "it must be longer than the hello interval, which is %u seconds",
		             hello);
	stanza_add(interface, "discovery hello interval %u", hello);
	stanza_add(interface, "discovery hello holdtime %u", hold);
}

static struct stanza *compile_ldp_router(const struct scope *scope, const struct node *ldp)
{
	struct stanza *router = stanza_add(scope_daemon(scope, "ldpd"), "mpls ldp" REMADE_FOR "%s",
	                                   scope->router_id.text);

	stanza_add(router, "router-id %s", scope->router_id.text);
	stanza_add(router, "ordered-control");
	node_foreach(session, ldp, "session")
		stanza_add(router, "neighbor %s password %s", node_value(session),
		           scope_key(scope, node_get(session, "authentication-key"), KEY_SIZE));

	struct stanza *family = stanza_add(router, "address-family ipv4");
	/* Sessions always end at the router id, which is all that this statement asks. */
	node_has(ldp, "transport-address router-id");
	stanza_add(family, "discovery transport-address %s", scope->router_id.text);
	stanza_add(family, "label local allocate host-routes");
	if (node_has(ldp, "explicit-null"))
		stanza_add(family, "label local advertise explicit-null");
	stanza_add(family, "ttl-security disable");
	stanza_add(family, "session holdtime %u",
	           node_uint(ldp, "keepalive-timeout", KEEPALIVE_TIMEOUT_SECONDS));
	return family;
}

static void compile_ldp(const struct scope *scope, const struct node *ldp, const struct node *mpls)
{
	if (!node_has(ldp, "interface") || !scope_need_router_id(scope, ldp))
		return;

	struct stanza *family = compile_ldp_router(scope, ldp);
	array_foreach(const struct network_unit, unit, scope->instance->units) {
		const struct node *entry = entry_for_unit(ldp, unit);

		if (!entry || node_has(entry, "disable") ||
		    node_has(entry_for_unit(mpls, unit), "disable"))
			continue;
		if (unit->port->kind == PORT_LOOPBACK)
			stanza_add(family, "discovery targeted-hello accept");
		else if (unit->mpls)
			compile_discovery(scope, family, unit, entry);
	}
}

/* A VPN route from an external neighbour on such a unit needs no path of labels to it. */
static void compile_labelled_links(const struct scope *scope, const struct node *mpls)
{
	array_foreach(const struct network_unit, unit, scope->instance->units) {
		const struct node *entry = entry_for_unit(mpls, unit);

		if (entry && !node_has(entry, "disable") && unit->mpls)
			stanza_add(scope_interface(scope, "bgpd", unit), "mpls bgp forwarding");
	}
}

void compile_mpls(const struct scope *scope)
{
	const struct node *ldp = node_get(scope->protocols, "ldp");
	const struct node *mpls = node_get(scope->protocols, "mpls");

	check_units(scope, ldp);
	check_units(scope, mpls);
	compile_ldp(scope, ldp, mpls);
	compile_labelled_links(scope, mpls);
}
