/* Which packets a monitor wants. Workers ask, so that a flood of others hides none of them. */
#pragma once

#include "fwdd/monitor/sighting.h"
#include "fwdd/snapshot/snapshot.h"

struct bpf_insn;

/* What is zero or NULL asks nothing, but the port ranges must be set. Places are
 * given by name, since a monitor lasts through commits. */
struct interest {
	bool drops; /* in place of the frames on the ports */
	const struct port *port;
	const char *unit, *zone;
	struct ip_prefix prefixes[2]; /* by enum end */
	struct port_range ports[2];
	bool by_protocol;
	uint8_t protocol;
	/* A packet filter that has passed filter_is_sound(). Unless it reads tags or
	 * labels, it sees each frame without them. */
	const struct bpf_insn *filter;
	bool filter_reads_tags;
	unsigned kept; /* how many bytes of each frame are wanted */
};

/* Whether a worker can run the program: it stays within bounds, and has no loop. */
bool filter_is_sound(const struct bpf_insn *filter, unsigned length);

/* `frame` may be NULL if there is no filter. */
bool is_of_interest(const struct interest *interest, const struct sighting *sighting,
                    const uint8_t *frame);
