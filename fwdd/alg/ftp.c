/* FTP's control connection.
 *
 * Only a whole line within one segment is heeded, so text that is made to fall at
 * the start of a segment opens nothing. A rewritten line may change in length, and
 * from there on the connection's sequence numbers are shifted to match. */
#include "fwdd/alg/control.h"
#include "fwdd/alg/ftp_line.h"
#include "fwdd/flow/lifetime.h"
#include "fwdd/packet/build.h"
#include "fwdd/packet/checksum.h"
#include "fwdd/packet/tcp_options.h"

#define LONGEST_LINE 128
/* A data connection to a lower port would be an attack on a service (RFC 2577). */
#define LOWEST_PORT 1024
#define PORT_TRIES 16
#define LONGEST_TRANSFER_SECONDS 86400

struct segment {
	struct worker *worker;
	struct control *control;
	struct wing *wing;
	struct packet *packet;
	struct ftp_stream *stream;
	uint32_t sequence;
	char *text;
	unsigned size;
};

static void shift(struct packet *packet, size_t field, int32_t by)
{
	uint8_t *tcp = packet_transport(packet);
	uint32_t old = load32(tcp + field), new = htonl(ntohl(old) + by);

	store32(tcp + field, new);
	checksum_mend(tcp + offsetof(struct rte_tcp_hdr, cksum), checksum_change(old, new));
}

static int32_t growth_at(const struct ftp_stream *stream, uint32_t sequence)
{
	return sequence_after(sequence, stream->announced_at) ? stream->growth
	                                                      : stream->growth_before;
}

void ftp_receive(struct control *control, struct wing *wing, struct packet *packet)
{
	const struct ftp_stream *acknowledged = &control->streams[!wing_direction(wing)];
	uint32_t ack = ntohl(packet_tcp(packet)->recv_ack);

	if (packet_tcp(packet)->tcp_flags & RTE_TCP_ACK_FLAG && !(packet->flags & PACKET_SYN))
		shift(packet, offsetof(struct rte_tcp_hdr, recv_ack),
		      -growth_at(acknowledged, ack - acknowledged->growth_before));
}

/* Behind a shared address, another host may have announced the same port. */
static uint16_t open_port(const struct segment *segment, uint16_t port)
{
	unsigned tries = segment->wing->flags & WING_TRANSLATED ? PORT_TRIES : 1;

	for (unsigned i = 0; i < tries; i++) {
		uint16_t seen =
			LOWEST_PORT + (port - LOWEST_PORT + i) % (UINT16_MAX + 1 - LOWEST_PORT);
		if (control_expect(segment->worker, segment->control, segment->wing, htons(port),
		                   htons(seen)))
			return seen;
	}
	return 0;
}

static void set_length(struct packet *packet, unsigned length)
{
	packet->length = length;
	if (packet->key.family == AF_INET) {
		packet_ipv4(packet)->total_length = htons(length);
		set_ipv4_checksum(packet_ipv4(packet));
	} else {
		packet_ipv6(packet)->payload_len = htons(length - sizeof(struct rte_ipv6_hdr));
	}
	set_transport_checksum(packet);
}

/* Returns false if there is no room, or if a new checksum would hide damage. */
static bool replace(const struct segment *segment, char *old, unsigned old_size, const char *new,
                    unsigned new_size)
{
	struct packet *packet = segment->packet;
	const uint8_t *buffer_end = (uint8_t *)packet->mbuf->buf_addr + packet->mbuf->buf_len;
	unsigned length = packet->length - old_size + new_size;

	if (packet->ip + length > buffer_end ||
	    length > segment->worker->rewrites.entries[segment->wing->rewrite].mtu ||
	    !transport_checksum_holds(packet))
		return false;
	memmove(old + new_size, old + old_size, segment->text + segment->size - (old + old_size));
	memcpy(old, new, new_size);
	set_length(packet, length);
	segment->stream->growth = segment->stream->growth_before + (int32_t)(new_size - old_size);
	return true;
}

static bool names(const struct ftp_endpoint *endpoint, const struct flow_key *key, enum end end)
{
	return !endpoint->family ||
	       (endpoint->family == key->family &&
	        memcmp(endpoint->address, key_address(key, end), ip_size(key->family)) == 0);
}

static bool is_repeat(const struct segment *segment, unsigned offset)
{
	return segment->stream->announced_port &&
	       segment->stream->announced_at == segment->sequence + offset;
}

static enum drop_reason announce(const struct segment *segment, unsigned offset,
                                 struct ftp_endpoint *endpoint)
{
	const struct flow_key *back = &wing_opposite(segment->wing)->key;
	struct ftp_stream *stream = segment->stream;
	char text[FTP_ENDPOINT_TEXT_SIZE];

	/* A host may know the address by which its peer sees it, but may name no third one. */
	if (endpoint->port < LOWEST_PORT ||
	    (!names(endpoint, &segment->wing->key, SOURCE) && !names(endpoint, back, DESTINATION)))
		return DROP_ALG;
	if (!is_repeat(segment, offset)) {
		uint16_t port = open_port(segment, endpoint->port);
		if (!port)
			return DROP_ALG;
		stream->announced_at = segment->sequence + offset;
		stream->announced_port = port;
		stream->growth_before = stream->growth;
		segment->control->passive_asked = false;
	}
	if (endpoint->port == stream->announced_port && names(endpoint, back, DESTINATION))
		return DROP_NONE;
	endpoint->port = stream->announced_port;
	memcpy(endpoint->address, key_address(back, DESTINATION), ip_size(back->family));
	return replace(segment, segment->text + offset + endpoint->start, endpoint->size, text,
	               ftp_write_endpoint(endpoint, text))
	               ? DROP_NONE
	               : DROP_ALG;
}

/* The control connection is silent from the start of a transfer until the reply that ends it. */
static void note_reply(const struct segment *segment, const char *line)
{
	struct session *session = wing_session(segment->wing);
	struct control *control = segment->control;

	if (control->own_timeout) {
		session->timeout = control->own_timeout;
		control->own_timeout = 0;
		session_reschedule(segment->worker, session);
	}
	if (control->pinhole.family && ftp_starts_transfer(line)) {
		control->own_timeout = session->timeout;
		session->timeout = MAX(session->timeout, LONGEST_TRANSFER_SECONDS);
	}
}

static bool read_line(const struct segment *segment, unsigned offset, unsigned size,
                      struct ftp_endpoint *endpoint)
{
	struct control *control = segment->control;
	char line[LONGEST_LINE] = "";
	bool fresh = !sequence_after(segment->stream->line_start, segment->sequence + offset);

	if (!fresh && !is_repeat(segment, offset))
		return false;
	memcpy(line, segment->text + offset, MIN(size, sizeof line - 1));
	if (wing_direction(segment->wing) == REVERSE && fresh)
		note_reply(segment, line);
	if (wing_direction(segment->wing) == REVERSE)
		return (control->passive_asked || is_repeat(segment, offset)) &&
		       ftp_read_reply(line, endpoint);
	control->passive_asked |= ftp_asks_for_passive(line);
	return ftp_read_command(line, endpoint);
}

static enum drop_reason read_lines(const struct segment *segment)
{
	struct ftp_stream *stream = segment->stream;
	const char *last = memrchr(segment->text, '\n', segment->size);
	unsigned size = last ? last + 1 - segment->text : 0;
	bool whole = segment->sequence == stream->line_start || is_repeat(segment, 0);
	enum drop_reason reason = DROP_NONE;
	struct ftp_endpoint endpoint;

	for (unsigned offset = 0, end; offset < size; offset = end + 1, whole = true) {
		end = (char *)memchr(segment->text + offset, '\n', size - offset) - segment->text;
		if (whole && read_line(segment, offset, end - offset, &endpoint)) {
			reason = announce(segment, offset, &endpoint);
			break;
		}
	}
	/* What is dropped must be judged afresh when it comes again. */
	if (size && reason == DROP_NONE &&
	    sequence_after(segment->sequence + size, stream->line_start))
		stream->line_start = segment->sequence + size;
	return reason;
}

static void follow_handshake(struct control *control, struct wing *wing, struct packet *syn)
{
	const struct tcp_tracker *tracker = &wing_session(wing)->tcp;

	if (wing_direction(wing) == REVERSE && tracker->stage == TCP_ANSWERED) {
		control->streams[FORWARD] = (struct ftp_stream){tracker->peers[TCP_CLIENT].end};
		control->streams[REVERSE] = (struct ftp_stream){tracker->peers[TCP_SERVER].end};
	}
	/* Selective acknowledgements would need shifting too. */
	if (wing->flags & WING_TRANSLATED)
		tcp_forbid_sack(syn);
}

enum drop_reason ftp_follow(struct worker *worker, struct control *control, struct wing *wing,
                            struct packet *packet)
{
	struct ftp_stream *stream = &control->streams[wing_direction(wing)];
	unsigned header_size = tcp_header_size(packet_tcp(packet));
	uint32_t sequence = ntohl(packet_tcp(packet)->sent_seq);
	enum drop_reason reason = DROP_NONE;

	if (packet->flags & PACKET_SYN) {
		follow_handshake(control, wing, packet);
		return DROP_NONE;
	}
	if (wing_session(wing)->tcp.stage >= TCP_ANSWERED && !(packet->flags & PACKET_TRAIN) &&
	    !worker->snapshot->flow.alg_disabled[ALG_FTP])
		reason = read_lines(
			&(struct segment){worker, control, wing, packet, stream, sequence,
		                          (char *)packet_transport(packet) + header_size,
		                          packet_transport_size(packet) - header_size});
	shift(packet, offsetof(struct rte_tcp_hdr, sent_seq), growth_at(stream, sequence));
	return reason;
}
