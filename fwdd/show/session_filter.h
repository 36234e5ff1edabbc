/* The filters of `show security flow session` and `clear security flow session`. */
#pragma once

#include "fwdd/inspect.h"
#include "fwdd/show/answer.h"

/* What is zero or NULL asks nothing. */
struct session_filter {
	bool any; /* some filter is set */
	uint64_t id;
	int family;
	bool by_protocol;
	uint8_t protocol;
	struct ip_prefix prefixes[2]; /* by enum end */
	struct port_range ports[2];
	const struct unit *unit;
	const struct instance *instance;
	enum policy_id policy;
	const char *application;
	uint16_t application_port;
	bool related;
	bool translated;
	bool denied; /* drop-flow sessions show only when asked for */
};

bool read_session_filter(const struct answer *answer, struct session_filter *filter,
                         GError **error);

/* Addresses and ports are those of the first packet, before translation. */
bool filter_passes(const struct session_filter *filter, const struct session_report *session);
