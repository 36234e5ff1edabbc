#include "tests/bench/traffic/stream.h"

#include "common/channel.h"
#include "fwdd/packet/bytes.h"

#include <net/ethernet.h>
#include <netinet/in.h>
#include <netinet/ip.h>

struct frame frame_from_json(const json_t *text)
{
	size_t size;
	uint8_t *bytes = g_base64_decode(json_string_value(text), &size);

	return (struct frame){g_realloc(bytes, size + CABLE_SLACK), size};
}

void stream_read(struct stream *stream, const json_t *description)
{
	const json_t *item;
	size_t i;

	*stream = (struct stream){
		.port = json_get_integer(description, "port"),
		.lag = json_get_integer(description, "lag"),
		.ip = json_get_integer(description, "ip"),
		.checksum = json_get_integer(description, "checksum"),
		.to_translation = json_get_bool(description, "to_translation"),
	};
	json_array_foreach(json_object_get(description, "templates"), i, item) {
		g_assert(i < MAX_TEMPLATES);
		stream->templates[stream->template_count++] = frame_from_json(item);
		stream->longest = MAX(stream->longest, stream->templates[i].size);
	}
	json_array_foreach(json_object_get(description, "fields"), i, item) {
		g_assert(i < MAX_FIELDS);
		stream->fields[stream->field_count++] = (struct field){
			json_get_integer(item, "offset"), json_get_integer(item, "shift"),
			json_get_integer(item, "values"), json_get_integer(item, "raised")};
	}
}

void stream_release(struct stream *stream)
{
	for (unsigned i = 0; i < stream->template_count; i++)
		g_free((void *)stream->templates[i].bytes);
}

static unsigned reduce(uint32_t number, uint32_t modulus)
{
	return modulus & (modulus - 1) ? number % modulus : number & (modulus - 1);
}

/* A frame's IP packet and its template's, and what has been added to their two sums. */
struct patch {
	uint8_t *ip;
	const uint8_t *original;
	uint32_t in_addresses, elsewhere;
};

static inline void add_word(struct patch *patch, unsigned offset, unsigned value)
{
	store16(patch->ip + offset, htons(ntohs(load16(patch->original + offset)) + value));
	if (offset < sizeof(struct iphdr))
		patch->in_addresses += value;
	else
		patch->elsewhere += value;
}

static uint16_t checksum_plus(const uint8_t *checksum, uint32_t added)
{
	uint32_t sum = (uint16_t)~ntohs(load16(checksum)) + added;

	sum = (sum & 0xffff) + (sum >> 16);
	return htons(~(sum + (sum >> 16)));
}

/* The library's call would cost more than all the rest for a short frame. */
static void copy_template(uint8_t *to, struct frame template)
{
	if (template.size > 2 * CABLE_SLACK) {
		memcpy(to, template.bytes, template.size);
		return;
	}
	memcpy(to, template.bytes, CABLE_SLACK);
	if (template.size > CABLE_SLACK)
		memcpy(to + CABLE_SLACK, template.bytes + CABLE_SLACK, CABLE_SLACK);
}

void stream_send(const struct stream *stream, struct cable *cable, uint32_t flow,
                 const struct endpoint *translations)
{
	struct frame template = stream->templates[reduce(flow, stream->template_count)];
	uint8_t *frame = cable->claim(cable, template.size);
	struct patch patch = {frame + stream->ip, template.bytes + stream->ip,
	                      .elsewhere = (flow >> 16) + (flow & 0xffff)};
	const unsigned ip_sum = offsetof(struct iphdr, check);

	copy_template(frame, template);
	store32(frame + template.size - sizeof(struct tag), htonl(flow));
	for (const struct field *field = stream->fields;
	     field < stream->fields + stream->field_count; field++)
		add_word(&patch, field->offset,
		         reduce(flow >> field->shift, field->values) << field->raised);
	if (stream->to_translation) {
		add_word(&patch, offsetof(struct iphdr, daddr), translations[flow].address[0]);
		add_word(&patch, offsetof(struct iphdr, daddr) + 2, translations[flow].address[1]);
		add_word(&patch, sizeof(struct iphdr) + 2, translations[flow].port);
	}
	if (patch.original[0] >> 4 == IPVERSION)
		store16(patch.ip + ip_sum,
		        checksum_plus(patch.original + ip_sum, patch.in_addresses));
	/* To UDP, zero would mean that there is no checksum. */
	store16(patch.ip + stream->checksum, checksum_plus(patch.original + stream->checksum,
	                                                   patch.in_addresses + patch.elsewhere)
	                                             ?: 0xffff);
}

struct endpoint frame_source(struct frame frame)
{
	const uint8_t *ip = frame.bytes + ETH_HLEN, *address = ip + offsetof(struct iphdr, saddr);

	return (struct endpoint){{ntohs(load16(address)), ntohs(load16(address + 2))},
	                         ntohs(load16(ip + sizeof(struct iphdr)))};
}
