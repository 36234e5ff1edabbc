/* The packets that terms `log` and `syslog`, up to a rate that a flood cannot exploit. */
#pragma once

#include "fwdd/match/query.h"
#include "fwdd/worker.h"

#define PACKET_LOG_SIZE 256

struct logged_packet {
	time_t time;
	struct event_name filter, unit;
	char action; /* A, D or R */
	uint8_t protocol;
	struct ip_text source, destination;
};

/* One worker's, which only its own thread touches. */
struct packet_log {
	uint64_t count;
	uint32_t second, in_second;
	struct logged_packet entries[PACKET_LOG_SIZE];
};

__rte_cold void log_filtered(struct worker *worker, const struct filter *filter,
                             const struct filter_term *term, const struct packet *packet,
                             const struct flow_query *flow);
