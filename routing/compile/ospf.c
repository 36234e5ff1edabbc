/* OSPF on each unit. */
#include "routing/compile/scope.h"

#define HELLO_SECONDS 10
#define HELLOS_UNTIL_DEAD 4
#define PASSWORD_SIZE 8
#define MD5_KEY_SIZE 16

/* Numbers that mean the same to both, with Junos's defaults. */
static const struct {
	const char *statement, *command;
	unsigned fallback;
} link_numbers[] = {
	{"priority", "priority", 128},
	{"retransmit-interval", "retransmit-interval", 5},
	{"transit-delay", "transmit-delay", 1},
};

static void compile_timers(const struct scope *scope, struct stanza *interface,
                           const struct node *entry)
{
	unsigned hello = node_uint(entry, "hello-interval", HELLO_SECONDS);
	unsigned dead = node_uint(entry, "dead-interval", hello * HELLOS_UNTIL_DEAD);

	if (dead <= hello)
		report_error(scope->report, node_get(entry, "dead-interval"),
		             "it must be longer than the hello interval, which is %u seconds",
		             hello);
	stanza_add(interface, "ip ospf hello-interval\t%u", hello);
	stanza_add(interface, "ip ospf dead-interval\t%u", dead);
}

static void compile_authentication(const struct scope *scope, struct stanza *interface,
                                   const struct node *authentication)
{
	const struct node *password = node_get(authentication, "simple-password");

	if (password) {
		stanza_add(interface, "ip ospf authentication-key\t%s",
		           scope_key(scope, password, PASSWORD_SIZE));
		stanza_add(interface, "ip ospf authentication");
	}
	node_foreach(key, authentication, "md5") {
		stanza_add(interface, "ip ospf message-digest-key %s md5 %s", node_value(key),
		           scope_key(scope, node_get(key, "key"), MD5_KEY_SIZE));
		stanza_add(interface, "ip ospf authentication message-digest");
	}
}

static void compile_link(const struct scope *scope, const struct network_unit *unit,
                         const struct node *area, const struct node *entry)
{
	struct stanza *interface = scope_interface(scope, "ospfd", unit);
	bool loopback = unit->port->kind == PORT_LOOPBACK;
	unsigned metric = node_uint(entry, "metric", loopback ? 0 : 1);

	if (node_has(entry, "interface-type") && !loopback)
		stanza_add(interface, "ip ospf network\tpoint-to-point");
	if (node_has(entry, "passive"))
		stanza_add(interface, "ip ospf passive");
	if (metric)
		stanza_add(interface, "ip ospf cost\t%u", metric);
	for (unsigned i = 0; i < G_N_ELEMENTS(link_numbers); i++)
		stanza_add(interface, "ip ospf %s\t%u", link_numbers[i].command,
		           node_uint(entry, link_numbers[i].statement, link_numbers[i].fallback));
	compile_timers(scope, interface, entry);
	compile_authentication(scope, interface, node_get(entry, "authentication"));
	/* Last, since it starts the hellos. */
	stanza_add(interface, "ip ospf area %s", node_value(area));
}

/* The first area that lists `name`. */
static const struct node *area_listing(const struct node *ospf, const char *name)
{
	node_foreach(area, ospf, "area")
		if (node_entry(area, "interface", name))
			return area;
	return NULL;
}

static void check_area(const struct scope *scope, const struct node *ospf, const struct node *area)
{
	node_foreach(entry, area, "interface") {
		const struct node *first = area_listing(ospf, node_value(entry));

		scope_listed_unit(scope, entry);
		if (first != area)
			report_error(scope->report, entry,
			             "'%s' is already in area %s; a unit has one area",
			             node_value(entry), node_value(first));
	}
}

void compile_ospf(const struct scope *scope)
{
	const struct node *ospf = node_get(scope->protocols, "ospf");

	if (node_has(ospf, "disable") || !node_has(ospf, "area") ||
	    !scope_need_router_id(scope, ospf))
		return;
	compile_ospf_router(scope, ospf);
	node_foreach(area, ospf, "area")
		check_area(scope, ospf, area);
	array_foreach(const struct network_unit, unit, scope->instance->units) {
		const struct node *area =
			area_listing(ospf, unit->name) ?: area_listing(ospf, "all");
		const struct node *entry = entry_for_unit(area, unit);

		if (entry && !node_has(entry, "disable") && unit->inet)
			compile_link(scope, unit, area, entry);
	}
}
