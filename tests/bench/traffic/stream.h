/* One frame for each flow, made from a template.
 *
 * A flow is a number. It picks one of the stream's templates, and is added in
 * parts to that template's addresses and ports. So a million flows take no more
 * of the cache, which the system under test shares, than one does. */
#pragma once

#include "tests/bench/traffic/cable.h"

#include <jansson.h>
#include <stdbool.h>

#define MAX_TEMPLATES 24
#define MAX_FIELDS 4

/* The last bytes of every frame, by which it is known when it comes back. */
struct __attribute__((packed)) tag {
	uint32_t flow; /* in network order */
	char mark[3];
	uint8_t stream;
};

#define LOAD_MARK "LOD"
#define PROBE_MARK "DNY"

/* The IPv4 address and port that NAT gave a flow, as words in host order. */
struct endpoint {
	uint16_t address[2], port;
};

/* Adds (flow >> shift) % values << raised to the 16-bit word at `offset` in the IP packet. */
struct field {
	unsigned offset, shift, values, raised;
};

struct stream {
	unsigned port;
	uint64_t lag; /* how many steps after the first stream it reaches a flow */
	unsigned template_count, field_count;
	struct frame templates[MAX_TEMPLATES];
	unsigned longest;
	struct field fields[MAX_FIELDS];
	unsigned ip,
		checksum; /* the offsets of the IP header, and from there of TCP's or UDP's sum */
	bool to_translation; /* the template's destination is zero, and is to be the flow's */
};

/* Decodes a frame from base 64, with CABLE_SLACK after it. */
struct frame frame_from_json(const json_t *text);

void stream_read(struct stream *stream, const json_t *description);
void stream_release(struct stream *stream);

void stream_send(const struct stream *stream, struct cable *cable, uint32_t flow,
                 const struct endpoint *translations);

/* The source of an untagged IPv4 frame. */
struct endpoint frame_source(struct frame frame);
