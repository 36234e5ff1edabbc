#include "fwdd/show/session_filter.h"

#include "common/error.h"
#include "fwdd/show/flow_arguments.h"

static const struct {
	const char *name;
	uint16_t port;
} applications[] = {
	{"dns", 53},    {"ftp", 21},    {"http", 80},   {"https", 443}, {"imap", 143},
	{"imaps", 993}, {"pop3", 110},  {"pop3s", 995}, {"sip", 5060},  {"smtp", 25},
	{"ssh", 22},    {"telnet", 23}, {"tftp", 69},
};

static const char *argument(const struct answer *answer, struct session_filter *filter,
                            const char *name)
{
	const char *text = answer_argument(answer, name);

	filter->any |= text != NULL;
	return text;
}

static bool read_places(const struct answer *answer, struct session_filter *filter, GError **error)
{
	const char *unit = argument(answer, filter, "interface");
	const char *instance = argument(answer, filter, "routing-instance");

	filter->unit = snapshot_unit_named(answer->snapshot, unit);
	filter->instance = g_strcmp0(instance, "default") == 0
	                           ? answer->snapshot->instances.items
	                           : snapshot_instance_named(answer->snapshot, instance);
	if (unit && !filter->unit)
		return fail(error, "there is no unit %s; 'show interfaces terse' lists them", unit);
	if (instance && !filter->instance)
		return fail(error, "there is no routing instance '%s'", instance);
	return true;
}

bool read_session_filter(const struct answer *answer, struct session_filter *filter, GError **error)
{
	static const char *const prefixes[] = {"source-prefix", "destination-prefix"};
	static const char *const ports[] = {"source-port", "destination-port"};
	const char *text;

	*filter = (struct session_filter){0};
	for (enum end end = SOURCE; end <= DESTINATION; end++) {
		filter->any |= answer_argument(answer, prefixes[end]) ||
		               answer_argument(answer, ports[end]);
		filter->prefixes[end] = prefix_argument(answer, prefixes[end]);
		filter->ports[end] = ports_argument(answer, ports[end]);
	}
	if ((text = argument(answer, filter, "session-identifier")))
		filter->id = g_ascii_strtoull(text, NULL, 10) ?: UINT64_MAX;
	if ((text = argument(answer, filter, "family")))
		filter->family = g_str_equal(text, "inet") ? AF_INET : AF_INET6;
	if (argument(answer, filter, "policy-id"))
		filter->policy = number_argument(answer, "policy-id", NO_POLICY);
	filter->by_protocol = argument(answer, filter, "protocol");
	filter->protocol = number_argument(answer, "protocol", 0);
	filter->application = argument(answer, filter, "application");
	for (size_t i = 0; i < G_N_ELEMENTS(applications); i++)
		if (g_strcmp0(applications[i].name, filter->application) == 0)
			filter->application_port = applications[i].port;
	filter->related = argument(answer, filter, "resource-manager");
	filter->translated = argument(answer, filter, "nat");
	filter->denied = argument(answer, filter, "drop-flow");
	return read_places(answer, filter, error);
}

static bool end_passes(const struct session_filter *filter, const struct flow_key *key,
                       enum end end)
{
	struct ip_prefix address = {key->family, ip_size(key->family) * CHAR_BIT};
	uint16_t port = key_port(key, end);

	memcpy(address.bytes, key_address(key, end), ip_size(key->family));
	return (!filter->prefixes[end].family || ip_contains(&filter->prefixes[end], &address)) &&
	       filter->ports[end].first <= port && port <= filter->ports[end].last;
}

static bool is_at(const struct session_filter *filter, const struct wing_report *wing)
{
	return (!filter->unit || (!wing->from_host && wing->unit == filter->unit->id)) &&
	       (!filter->instance || wing->key.instance == filter->instance->id);
}

static bool is_of_application(const struct session_filter *filter,
                              const struct session_report *session)
{
	const struct flow_key *key = &session->in.key;

	if (session->alg)
		return g_str_equal(session->alg, filter->application);
	return protocol_has_ports(key->protocol) &&
	       key_port(key, DESTINATION) == filter->application_port;
}

bool filter_passes(const struct session_filter *filter, const struct session_report *session)
{
	const struct flow_key *key = &session->in.key;

	return session->denied == filter->denied && (!filter->id || session->id == filter->id) &&
	       (!filter->family || key->family == filter->family) &&
	       (!filter->by_protocol || key->protocol == filter->protocol) &&
	       (!filter->policy || session->policy == filter->policy) &&
	       (!filter->translated || session->source_nat_rule || session->destination_nat_rule) &&
	       (!filter->application || is_of_application(filter, session)) &&
	       (!filter->related || session->related) && end_passes(filter, key, SOURCE) &&
	       end_passes(filter, key, DESTINATION) &&
	       (is_at(filter, &session->in) || is_at(filter, &session->out));
}
