/* What the zebra plugin tells fwdd about routes and labels.
 *
 * fwdd listens on ROUTE_FEED_SOCKET, a stream that group frr may use. The plugin
 * connects, again after any break, and sends FEED_BEGIN, every route and label
 * that zebra has selected, and from then on each change. A record replaces any
 * earlier one for its key. Both ends run on one machine, so numbers are in host order.
 *
 * At FEED_END, fwdd drops whatever it has not heard of since FEED_BEGIN. A zebra
 * that has just started holds it back while its protocols learn their routes again.
 *
 * fwdd knows direct routes, local routes and table labels from its configuration.
 * They are not fed, and a withdrawal does not touch them. A record may name an
 * instance or an interface that fwdd has yet to hear of. */
#pragma once

#include <stdint.h>

#define FEED_NAME_SIZE 16
#define FEED_MAX_LABELS 16
#define FEED_MAX_HOPS 64
/* In place of an interface: look the packet up again in the hop's instance. */
#define FEED_TABLE UINT32_MAX

enum feed_kind {
	FEED_BEGIN,
	FEED_ROUTE, /* keyed on instance, family, prefix and prefix_length */
	FEED_LABEL, /* keyed on label, which is popped before the hop's labels are pushed */
	FEED_END,
};

enum feed_action {
	FEED_FORWARD,
	FEED_DISCARD,
	FEED_REJECT,
	FEED_WITHDRAW,
};

struct feed_hop {
	char instance[FEED_NAME_SIZE]; /* Linux name of the instance that holds `ifindex` */
	/* A unit's TAP, or FEED_TABLE. Anything else, like fxp0, takes no transit. */
	uint32_t ifindex;
	uint8_t gateway_family; /* 0 if the destination is on the link */
	uint8_t label_count;
	uint8_t gateway[16];
	uint32_t labels[FEED_MAX_LABELS]; /* outermost first, without implicit null */
};

/* Followed by `hop_count` of struct feed_hop. */
struct feed_record {
	uint8_t kind;
	uint8_t action;
	uint8_t family;
	uint8_t prefix_length;
	uint8_t preference; /* Junos's, for weighing the route against `next-table` statics */
	uint8_t hop_count;
	uint32_t label;
	uint8_t prefix[16];
	char instance[FEED_NAME_SIZE]; /* Linux name */
};
