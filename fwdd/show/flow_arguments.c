#include "fwdd/show/flow_arguments.h"

#include "common/error.h"

#include <netinet/icmp6.h>
#include <netinet/ip_icmp.h>

#define SOME_CLIENT_PORT 49152

unsigned number_argument(const struct answer *answer, const char *name, unsigned absent)
{
	const char *text = answer_argument(answer, name);
	return text ? g_ascii_strtoull(text, NULL, 10) : absent;
}

struct port_range ports_argument(const struct answer *answer, const char *name)
{
	const char *text = answer_argument(answer, name);

	if (!text)
		return ALL_PORTS;

	char *end;
	uint16_t first = g_ascii_strtoull(text, &end, 10);
	return (struct port_range){first,
	                           *end == '-' ? g_ascii_strtoull(end + 1, NULL, 10) : first};
}

struct ip_prefix prefix_argument(const struct answer *answer, const char *name)
{
	struct ip_prefix prefix;

	return ip_parse(answer_argument(answer, name) ?: "", &prefix) ? prefix
	                                                              : (struct ip_prefix){0};
}

static bool read_addresses(const struct answer *answer, struct flow_query *query, GError **error)
{
	struct ip_prefix source, destination;

	if (!ip_parse(answer_argument(answer, "source-ip") ?: "", &source) ||
	    !ip_parse(answer_argument(answer, "destination-ip") ?: "", &destination) ||
	    source.family != destination.family)
		return fail(error, "source-ip and destination-ip must be addresses of one family");
	query->family = source.family;
	query->source = ip_number_of(source.family, source.bytes);
	query->destination = ip_number_of(destination.family, destination.bytes);
	return true;
}

bool read_flow_arguments(const struct answer *answer, struct flow_query *query, GError **error)
{
	if (!read_addresses(answer, query, error))
		return false;

	query->protocol = number_argument(answer, "protocol", 0);
	if (query->protocol == IPPROTO_ICMP && query->family == AF_INET6)
		query->protocol = IPPROTO_ICMPV6;

	if (query->protocol == IPPROTO_ICMP || query->protocol == IPPROTO_ICMPV6) {
		unsigned echo = query->protocol == IPPROTO_ICMP ? ICMP_ECHO : ICMP6_ECHO_REQUEST;
		query->destination_port = number_argument(answer, "icmp-type", echo);
		query->source_port = number_argument(answer, "icmp-code", 0);
	} else if (protocol_has_ports(query->protocol)) {
		if (!answer_argument(answer, "destination-port"))
			return fail(error, "this protocol has ports; add destination-port");
		if (strchr(answer_argument(answer, "destination-port"), '-') ||
		    strchr(answer_argument(answer, "source-port") ?: "", '-'))
			return fail(error, "a flow has one port at each end, not a range");
		query->destination_port = number_argument(answer, "destination-port", 0);
		query->source_port = number_argument(answer, "source-port", SOME_CLIENT_PORT);
	}
	return true;
}
