#include "fwdd/filter/packet_log.h"

#define MOST_IN_SECOND 100

void log_filtered(struct worker *worker, const struct filter *filter,
                  const struct filter_term *term, const struct packet *packet,
                  const struct flow_query *flow)
{
	struct packet_log *log = worker->packet_log;

	log->in_second = log->second == worker->now ? log->in_second + 1 : 1;
	log->second = worker->now;
	if (log->in_second > MOST_IN_SECOND)
		return;

	const struct unit *unit = snapshot_unit(worker->snapshot, ingress_unit(packet->ingress));
	struct logged_packet entry = {
		.time = time(NULL),
		.action = term->action == FILTER_DISCARD  ? 'D'
	                  : term->action > FILTER_DISCARD ? 'R'
	                                                  : 'A',
		.protocol = flow->protocol,
		.source = ip_address_text(flow->family, packet_address(packet, SOURCE)),
		.destination = ip_address_text(flow->family, packet_address(packet, DESTINATION)),
	};
	g_strlcpy(entry.filter.text, filter->name, EVENT_NAME_SIZE);
	g_strlcpy(entry.unit.text, unit ? unit->name : "local", EVENT_NAME_SIZE);
	if (term->log)
		log->entries[log->count++ % PACKET_LOG_SIZE] = entry;
	if (term->syslog)
		log_notice(worker, NOTICE_FILTER, "FW: %s %c %u %s %s %u %u", entry.unit.text,
		           entry.action, flow->protocol, entry.source.text, entry.destination.text,
		           flow->source_port, flow->destination_port);
}
