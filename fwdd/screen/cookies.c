#include "fwdd/screen/cookies.h"

#include "fwdd/forward/plain.h"
#include "fwdd/forward/steer.h"
#include "fwdd/packet/build.h"
#include "fwdd/packet/checksum.h"
#include "fwdd/packet/parse.h"
#include "fwdd/packet/tcp_options.h"
#include "fwdd/screen/inspection.h"

#include <netinet/tcp.h>
#include <xxhash.h>

/* A cookie is good in the epoch of its making and in the next. */
#define EPOCH_SECONDS 64
#define SIZE_MASK 7

/* The low bits of a cookie choose one of these. */
static const uint16_t segment_sizes[SIZE_MASK + 1] = {536,  1200, 1300, 1360,
                                                      1400, 1440, 1452, 1460};

struct segment {
	uint8_t flags;
	uint32_t sequence, ack;
	uint16_t window, mss;
};

static bool build_segment(const struct worker *worker, struct packet *made,
                          const struct flow_key *key, const struct segment *segment)
{
	unsigned size = sizeof(struct rte_tcp_hdr) + (segment->mss ? TCPOLEN_MAXSEG : 0);
	if (!build_ip(worker->options.pools, made, key, size))
		return false;

	struct rte_tcp_hdr *tcp = packet_tcp(made);
	*tcp = (struct rte_tcp_hdr){.src_port = key->ports[SOURCE],
	                            .dst_port = key->ports[DESTINATION],
	                            .sent_seq = htonl(segment->sequence),
	                            .recv_ack = htonl(segment->ack),
	                            .data_off = size / 4 << 4,
	                            .tcp_flags = segment->flags,
	                            .rx_win = htons(segment->window)};
	if (segment->mss)
		store32(tcp + 1, htonl(TCPOPT_MAXSEG << 24 | TCPOLEN_MAXSEG << 16 | segment->mss));
	if (segment->flags & RTE_TCP_SYN_FLAG)
		made->flags |= PACKET_SYN;
	set_transport_checksum(made);
	return true;
}

/* Feeds the pipeline a segment as if the client had sent it. */
static void speak_for_client(struct worker *worker, const struct flow_key *key, ingress_t ingress,
                             const struct segment *segment)
{
	struct packet made;

	if (!build_segment(worker, &made, key, segment))
		return;
	made.flags = (made.flags & ~PACKET_OWN) | PACKET_VOUCHED;
	made.ingress = ingress;
	hand_off(worker, worker->index, &made, 1);
}

/* The SYN carries its cookie where an acknowledgement would be. */
static void send_syn(struct worker *worker, const struct packet *packet, uint32_t first,
                     uint32_t cookie)
{
	speak_for_client(worker, &packet->key, packet->ingress,
	                 &(struct segment){RTE_TCP_SYN_FLAG, first, cookie,
	                                   ntohs(packet_tcp(packet)->rx_win),
	                                   segment_sizes[cookie & SIZE_MASK]});
	rte_pktmbuf_free(packet->mbuf);
}

static uint32_t bake(const struct worker *worker, const struct flow_key *key, uint32_t first,
                     uint32_t epoch, unsigned size_index)
{
	struct {
		struct flow_key key;
		uint32_t first, epoch, size_index;
	} input = {.first = first, .epoch = epoch, .size_index = size_index};

	memcpy(&input.key, key, key->family == AF_INET ? IPV4_KEY_SIZE : sizeof *key);
	return (XXH3_64bits_withSecret(&input, sizeof input,
	                               worker->pipeline->screens->cookie_secret,
	                               COOKIE_SECRET_SIZE) &
	        ~SIZE_MASK) |
	       size_index;
}

void cookie_offer(struct worker *worker, const struct packet *syn)
{
	struct screens *screens = worker->pipeline->screens;
	struct flow_key back = key_reversed(&syn->key);
	uint32_t first = ntohl(packet_tcp(syn)->sent_seq), expiry = worker->now + 2 * EPOCH_SECONDS;
	uint16_t mss = RTE_MIN(tcp_mss(syn), worker->snapshot->flow.tcp_mss ?: UINT16_MAX);
	unsigned size_index = SIZE_MASK;
	struct packet made;

	while (size_index && segment_sizes[size_index] > mss)
		size_index--;
	if (screens->cookies_expire != expiry)
		screens->cookies_expire = expiry;
	/* A closed window holds the client's data back until the server has answered. */
	if (build_segment(worker, &made, &back,
	                  &(struct segment){RTE_TCP_SYN_FLAG | RTE_TCP_ACK_FLAG,
	                                    bake(worker, &syn->key, first,
	                                         worker->now / EPOCH_SECONDS, size_index),
	                                    first + 1, 0, segment_sizes[size_index]}))
		route_own_packet(worker, &made, back.instance);
}

bool cookie_redeem(struct worker *worker, const struct packet *packet)
{
	if (packet->key.protocol != IPPROTO_TCP || packet->flags & PACKET_VOUCHED ||
	    worker->now >= worker->pipeline->screens->cookies_expire)
		return false;

	struct tcp_segment segment = tcp_segment_of(packet);
	uint32_t cookie = segment.ack - 1, epoch = worker->now / EPOCH_SECONDS;
	/* If the handshake's last packet is lost, a window probe follows, numbered one less. */
	for (unsigned back = 0; back < 2 && segment.flags == RTE_TCP_ACK_FLAG; back++)
		for (unsigned age = 0; age < 2; age++)
			if (cookie == bake(worker, &packet->key, segment.start - back, epoch - age,
			                   cookie & SIZE_MASK)) {
				send_syn(worker, packet, segment.start - back, cookie);
				return true;
			}
	return false;
}

static void renumber(const struct packet *packet, size_t offset, uint32_t number)
{
	uint8_t *tcp = packet_transport(packet);
	uint32_t wire = htonl(number);

	checksum_mend(tcp + offsetof(struct rte_tcp_hdr, cksum),
	              checksum_replace(tcp + offset, (const uint8_t *)&wire, sizeof wire));
}

static void set_sequence(const struct packet *packet, uint32_t number)
{
	renumber(packet, offsetof(struct rte_tcp_hdr, sent_seq), number);
}

static void set_ack(const struct packet *packet, uint32_t number)
{
	renumber(packet, offsetof(struct rte_tcp_hdr, recv_ack), number);
}

void splice_begin(struct session *session, const struct packet *syn)
{
	session->splice = ntohl(packet_tcp(syn)->recv_ack);
	session->wings[FORWARD].flags |= WING_SPLICED;
	session->wings[REVERSE].flags |= WING_SPLICED;
}

bool splice_arrive(struct worker *worker, struct packet *packet, struct wing *wing)
{
	const struct session *session = wing_session(wing);
	struct tcp_segment segment = tcp_segment_of(packet);

	if (wing_direction(wing) == REVERSE)
		return true;
	if (segment.flags == RTE_TCP_SYN_FLAG) {
		set_ack(packet, 0);
	} else if (session->tcp.stage == TCP_OPENING && !(segment.flags & RTE_TCP_RST_FLAG)) {
		/* The client thinks that it is connected, so our SYN was lost or is slow. */
		send_syn(worker, packet, session->tcp.peers[TCP_CLIENT].end - 1, session->splice);
		return false;
	} else if (segment.flags & RTE_TCP_ACK_FLAG) {
		set_ack(packet, segment.ack - session->splice);
	}
	return true;
}

/* The client has had its SYN, so the server's becomes the news that the window is open. */
static void finish_handshake(struct worker *worker, struct packet *packet, struct session *session)
{
	const struct wing *forward = &session->wings[FORWARD];
	struct tcp_segment segment = tcp_segment_of(packet);
	struct rte_tcp_hdr *tcp = packet_tcp(packet);
	uint32_t next = segment.start + 1 + session->splice;

	speak_for_client(worker, &forward->key, forward->ingress,
	                 &(struct segment){RTE_TCP_ACK_FLAG, segment.ack, next,
	                                   session->tcp.peers[TCP_CLIENT].max_window});
	tcp->tcp_flags &= ~RTE_TCP_SYN_FLAG;
	tcp->sent_seq = htonl(next);
	memset(tcp + 1, TCPOPT_NOP, tcp_header_size(tcp) - sizeof *tcp);
	set_transport_checksum(packet);
}

void splice_depart(struct worker *worker, struct packet *packet, struct wing *wing,
                   enum tcp_stage stage_before)
{
	struct session *session = wing_session(wing);
	struct tcp_segment segment = tcp_segment_of(packet);
	bool syn = segment.flags & RTE_TCP_SYN_FLAG;

	if (wing_direction(wing) == FORWARD)
		return;
	/* A refusal takes the place of the server's first byte, and its SYN the cookie's. */
	if (stage_before == TCP_OPENING && session->tcp.stage != TCP_OPENING)
		session->splice = session->splice + !syn - segment.start;
	if (syn)
		finish_handshake(worker, packet, session);
	else
		set_sequence(packet, segment.start + session->splice);
}

void splice_error(struct packet *error, struct wing *wing)
{
	struct packet quoted;

	if (wing_direction(wing) == REVERSE || !parse_quoted(error, &quoted))
		return;

	uint8_t *sequence = packet_transport(&quoted) + offsetof(struct rte_tcp_hdr, sent_seq);
	uint32_t number = ntohl(load32(sequence)) - wing_session(wing)->splice;

	/* A quote may end before the TCP checksum. */
	if (packet_transport_size(&quoted) < offsetof(struct rte_tcp_hdr, tcp_urp))
		store32(sequence, htonl(number));
	else
		set_sequence(&quoted, number);
	set_transport_checksum(error);
}
