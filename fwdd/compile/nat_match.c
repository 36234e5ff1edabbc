/* The `match` of a NAT rule. What it leaves out matches everything. */
#include "fwdd/compile/addresses.h"
#include "fwdd/compile/applications.h"
#include "fwdd/compile/nat.h"
#include "fwdd/compile/predefined.h"
#include "fwdd/compile/ranges.h"

/* Ports and protocols multiply into terms, so their lists are bounded, as in Junos. */
#define MAX_PORT_RANGES 8
#define MAX_PROTOCOLS 4

void set_one_address(struct compiler *compiler, struct address_match *side,
                     const struct address *address)
{
	PLAN_RESERVE(compiler->plan, side->any_of, 1);
	PLAN_ADD_LINK(compiler->plan, side->any_of, address ?: compiler->any);
}

static const struct address *literal_address(struct compiler *compiler, const char *prefix)
{
	return address_of_range(compiler, prefix, range_of_prefix(prefix));
}

void compile_nat_addresses(struct compiler *compiler, const struct node *match, const char *side,
                           struct address_match *addresses)
{
	g_autofree char *prefixes = g_strconcat(side, "-address", NULL);
	g_autofree char *names = g_strconcat(side, "-address-name", NULL);
	unsigned count = count_entries(match, prefixes) + count_entries(match, names);

	if (!count) {
		set_one_address(compiler, addresses, compiler->any);
		return;
	}
	PLAN_RESERVE(compiler->plan, addresses->any_of, count);
	node_foreach(prefix, match, prefixes)
		PLAN_ADD_LINK(compiler->plan, addresses->any_of,
		              literal_address(compiler, node_value(prefix)));
	node_foreach(name, match, names)
		PLAN_ADD_LINK(compiler->plan, addresses->any_of,
		              find_address(compiler, NULL, name) ?: compiler->any);
}

const struct address *compile_nat_destination(struct compiler *compiler, const struct node *match)
{
	const struct node *name = node_get(match, "destination-address-name dst-addr-name");
	const char *prefix = node_string(match, "destination-address dst-addr", NULL);

	if (name)
		return find_address(compiler, NULL, name);
	return prefix ? literal_address(compiler, prefix) : NULL;
}

struct port_range read_port_range(struct compiler *compiler, const struct node *parent,
                                  const struct node *low)
{
	struct port_range ports = parse_ports(node_value(low));
	uint16_t last = node_uint(parent, "to", ports.first);

	if (last < ports.first)
		report_error(compiler->report, node_get(parent, "to"),
		             "the range starts at %u; end it at a later port", ports.first);
	else
		ports.last = last;
	return ports;
}

GArray *read_port_list(struct compiler *compiler, const struct node *match, const char *list)
{
	GArray *ranges = g_array_new(false, false, sizeof(struct port_range));

	if (!within_limit(compiler, match, count_entries(match, list), MAX_PORT_RANGES,
	                  "port ranges"))
		return ranges;
	node_foreach(entry, match, list) {
		struct port_range ports = read_port_range(compiler, entry, entry);
		g_array_append_val(ranges, ports);
	}
	return ranges;
}

static struct port_range ports_at(const GArray *ranges, unsigned index)
{
	return ranges->len ? g_array_index(ranges, struct port_range, index) : ALL_PORTS;
}

static void add_port_mix(GArray *terms, uint8_t protocol, const GArray *sources,
                         const GArray *destinations)
{
	for (unsigned s = 0; s < MAX(sources->len, 1); s++)
		for (unsigned d = 0; d < MAX(destinations->len, 1); d++) {
			struct application_term *term = add_term(terms, protocol);
			if (!protocol_has_ports(protocol))
				return;
			term->source = ports_at(sources, s);
			term->destination = ports_at(destinations, d);
		}
}

void set_service_mix(struct compiler *compiler, application_list *applications,
                     const GArray *protocols, const GArray *sources, const GArray *destinations)
{
	g_autoptr(GArray) terms = terms_new();

	for (unsigned i = 0; protocols && i < protocols->len; i++)
		add_port_mix(terms, g_array_index(protocols, uint8_t, i), sources, destinations);
	if (!terms->len && (sources->len || destinations->len)) {
		add_port_mix(terms, IPPROTO_TCP, sources, destinations);
		add_port_mix(terms, IPPROTO_UDP, sources, destinations);
	}
	PLAN_RESERVE(compiler->plan, *applications, 1);
	PLAN_ADD_LINK(compiler->plan, *applications,
	              terms->len ? new_application(compiler, NULL, terms)
	                         : any_application(compiler));
}

static GArray *read_protocols(struct compiler *compiler, const struct node *match)
{
	GArray *protocols = g_array_new(false, false, sizeof(uint8_t));

	if (!within_limit(compiler, match, count_entries(match, "protocol"), MAX_PROTOCOLS,
	                  "protocols"))
		return protocols;
	node_foreach(entry, match, "protocol") {
		uint8_t protocol = g_ascii_strtoull(node_value(entry), NULL, 10);
		g_array_append_val(protocols, protocol);
	}
	return protocols;
}

void compile_nat_services(struct compiler *compiler, const struct node *match,
                          application_list *applications)
{
	g_autoptr(GArray) protocols = read_protocols(compiler, match);
	g_autoptr(GArray) sources = read_port_list(compiler, match, "source-port");
	g_autoptr(GArray) destinations = read_port_list(compiler, match, "destination-port");
	const struct node *application = node_get(match, "application");

	if (!application)
		set_service_mix(compiler, applications, protocols, sources, destinations);
	else if (protocols->len || sources->len || destinations->len)
		report_error(compiler->report, application,
		             "a rule matches by application, or by protocol and port; keep one of "
		             "the two");
	else
		compile_application_list(compiler, match, applications);
}
