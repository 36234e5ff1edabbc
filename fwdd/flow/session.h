/* A session: two wings, one for each direction, and what they share.
 *
 * Only the owning worker touches it, so nothing here locks. Each of the three
 * parts is one cache line, and an IPv4 UDP packet reads only its own wing. NAT
 * needs no fields: a packet leaves as the reverse of the other wing's key. An
 * IPv4 wing caches that in the room which its key leaves. */
#pragma once

#include "fwdd/flow/tcp.h"
#include "fwdd/inspect.h"
#include "fwdd/packet/translate.h"

#include <assert.h>

enum direction {
	FORWARD, /* that of the first packet */
	REVERSE,
};

enum wing_flag {
	WING_REVERSE = 1 << 0,
	WING_TRANSLATED = 1 << 1,
	/* A wing with any of the rest is off the shortest path. */
	WING_TO_HOST = 1 << 2,
	WING_FROM_HOST = 1 << 3,
	WING_BLOCKED = 1 << 4, /* drops its packets, for the reason in `rewrite` */
	WING_COUNTED = 1 << 5, /* its policy says `then count` */
	WING_SPLICED = 1 << 6, /* its TCP numbers differ on the two sides, after a SYN cookie */
	WING_ALG = 1 << 7,     /* a gateway reads its packets */
};

#define WING_UNUSUAL (~(WING_REVERSE | WING_TRANSLATED))
#define CLOCK_BITS 24

struct wing {
	union {
		struct flow_key key;
		struct {
			uint8_t ipv4_key[IPV4_KEY_SIZE];
			struct translation translation; /* holds in the generation too */
		};
	};
	uint32_t generation; /* the worker's, in which the next two fields and the flags hold */
	ingress_t ingress;   /* by which its packets are known to be allowed in */
	uint16_t rewrite;
	union {
		struct {
			uint64_t last_seen : CLOCK_BITS, packets : 40;
		};
		uint64_t passages; /* both, for one write */
	};
	uint64_t flags : 8, bytes : 56;
};

enum session_flag {
	SESSION_DENIED = 1 << 0,  /* remembers a refusal; only the forward wing is in the index */
	SESSION_CLAIMED = 1 << 1, /* the reverse wing steers to another worker */
	SESSION_HOLDS_PORT = 1 << 2,
	SESSION_HOLDS_ADDRESS = 1 << 3,
	SESSION_LOGGED = 1 << 4,  /* its close is to be logged */
	SESSION_LIMITED = 1 << 5, /* counts towards a screen's session limits */
	SESSION_RELATED = 1 << 7, /* a gateway let it in; see fwdd/alg/alg.h */
};

struct session {
	alignas(RTE_CACHE_LINE_SIZE) struct wing wings[2]; /* by enum direction */
	struct tcp_tracker tcp;
	uint32_t next, previous; /* in the timer wheel, or in the free list */
	uint32_t opened_at;
	uint32_t timeout;
	uint32_t splice; /* the cookie, and later what turns the server's numbers into the client's
	                  */
	uint32_t generation; /* of the last snapshot that permitted it, in which its ids hold */
	enum policy_id policy;
	enum zone_id zones[2];   /* by the direction whose packets come from there */
	enum instance_id routed; /* where the forward wing's route is looked up */
	uint8_t flags;
};

static_assert(sizeof(struct wing) == 64 && sizeof(struct session) == 192, "a line for each part");

static inline enum direction wing_direction(const struct wing *wing)
{
	return wing->flags & WING_REVERSE ? REVERSE : FORWARD;
}

static inline struct session *wing_session(struct wing *wing)
{
	return (struct session *)(wing - wing_direction(wing));
}

static inline struct wing *wing_opposite(struct wing *wing)
{
	return wing->flags & WING_REVERSE ? wing - 1 : wing + 1;
}

static inline bool session_is_open(const struct session *session)
{
	return session->wings[FORWARD].key.family;
}

static inline bool session_involves_host(const struct session *session)
{
	return session->wings[FORWARD].flags & (WING_TO_HOST | WING_FROM_HOST);
}

/* Seconds since a packet passed either way. */
static inline uint32_t session_idle(const struct session *session, uint32_t now)
{
	uint32_t mask = (1U << CLOCK_BITS) - 1;
	uint32_t forward = (now - session->wings[FORWARD].last_seen) & mask;
	uint32_t reverse = (now - session->wings[REVERSE].last_seen) & mask;

	return forward < reverse ? forward : reverse;
}
