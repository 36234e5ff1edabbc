/* Following a TCP connection from the middle.
 *
 * A segment passes if its sequence and acknowledgement numbers lie within what
 * the other end has shown that it could accept. One that does not changes nothing. */
#pragma once

#include "fwdd/packet/drop.h"
#include "fwdd/packet/packet.h"
#include "fwdd/snapshot/snapshot.h"

enum tcp_stage : uint8_t {
	TCP_UNSEEN,
	TCP_OPENING,  /* only the client has been heard */
	TCP_ANSWERED, /* the server too, but not the client's acknowledgement of it */
	TCP_OPEN,
	TCP_ENDING, /* both have sent a FIN */
	TCP_ENDED,  /* and each has been acknowledged */
	TCP_RESET_BY_CLIENT,
	TCP_RESET_BY_SERVER,
};

enum tcp_side {
	TCP_CLIENT,
	TCP_SERVER,
};

enum tcp_mark {
	TCP_FIN_SENT = 1 << 0,  /* shifted by enum tcp_side */
	TCP_FIN_ACKED = 1 << 2, /* the same */
	TCP_UNCHECKED = 1 << 4, /* its sequence numbers are not known, or not our concern */
	TCP_REOPENING = 1 << 5, /* the client has sent another SYN */
};

struct tcp_peer {
	uint32_t end;        /* just past the highest number that it has sent */
	uint32_t max_end;    /* the highest that the other end has made room for */
	uint32_t max_window; /* the largest that it has offered */
};

struct tcp_tracker {
	struct tcp_peer peers[2]; /* by enum tcp_side */
	uint8_t scales[2];
	enum tcp_stage stage;
	uint8_t marks;
};

/* Checks a segment of any kind, and notes it. */
enum drop_reason tcp_follow(struct tcp_tracker *tracker, enum tcp_side from,
                            const struct packet *packet, const struct flow_options *options);

/* The stage in a word, for the operator. */
const char *tcp_stage_name(const struct tcp_tracker *tracker);

static inline bool tcp_is_over(const struct tcp_tracker *tracker)
{
	return tracker->stage >= TCP_ENDED;
}

#define TCP_CONTROL_FLAGS                                                                          \
	(RTE_TCP_SYN_FLAG | RTE_TCP_ACK_FLAG | RTE_TCP_FIN_FLAG | RTE_TCP_RST_FLAG)

static inline bool tcp_is_bare_syn(const struct packet *packet)
{
	return packet->flags & PACKET_SYN &&
	       (packet_tcp(packet)->tcp_flags & TCP_CONTROL_FLAGS) == RTE_TCP_SYN_FLAG;
}

struct tcp_segment {
	uint32_t start, end, ack;
	uint32_t window; /* as on the wire */
	uint8_t flags;   /* of TCP_CONTROL_FLAGS */
};

static inline struct tcp_segment tcp_segment_of(const struct packet *packet)
{
	const struct rte_tcp_hdr *tcp = packet_tcp(packet);
	uint32_t start = ntohl(tcp->sent_seq);

	return (struct tcp_segment){start, start + tcp_segment_span(packet), ntohl(tcp->recv_ack),
	                            ntohs(tcp->rx_win), tcp->tcp_flags & TCP_CONTROL_FLAGS};
}

static inline bool sequence_after(uint32_t a, uint32_t b)
{
	return (int32_t)(a - b) > 0;
}

static inline bool tcp_sequence_fits(const struct tcp_tracker *tracker, enum tcp_side from,
                                     const struct tcp_segment *segment)
{
	const struct tcp_peer *sender = &tracker->peers[from], *receiver = &tracker->peers[!from];

	/* A keepalive lies one byte before the window. */
	return !sequence_after(segment->start, sender->max_end) &&
	       !sequence_after(sender->end - receiver->max_window - 1, segment->end);
}

static inline bool tcp_ack_fits(const struct tcp_tracker *tracker, enum tcp_side from,
                                const struct tcp_segment *segment)
{
	const struct tcp_peer *sender = &tracker->peers[from], *receiver = &tracker->peers[!from];

	return receiver->end - segment->ack <= sender->max_window + UINT16_MAX;
}

static inline void tcp_note_segment(struct tcp_tracker *tracker, enum tcp_side from,
                                    const struct tcp_segment *segment)
{
	struct tcp_peer *sender = &tracker->peers[from], *receiver = &tracker->peers[!from];
	uint32_t window = segment->window << tracker->scales[from];

	if (sequence_after(segment->end, sender->end))
		sender->end = segment->end;
	if (window > sender->max_window)
		sender->max_window = window;
	/* Even a closed window may be probed with one byte. */
	if (sequence_after(segment->ack + window + 1, receiver->max_end))
		receiver->max_end = segment->ack + window + 1;
}

/* The usual case, inline: returns false, with nothing changed, if tcp_follow() must decide. */
static inline bool tcp_follow_data(struct tcp_tracker *tracker, enum tcp_side from,
                                   const struct packet *packet)
{
	struct tcp_segment segment = tcp_segment_of(packet);

	if (unlikely(segment.flags != RTE_TCP_ACK_FLAG || tracker->stage != TCP_OPEN ||
	             tracker->marks & (TCP_FIN_SENT << TCP_CLIENT | TCP_FIN_SENT << TCP_SERVER) ||
	             !tcp_sequence_fits(tracker, from, &segment) ||
	             !tcp_ack_fits(tracker, from, &segment)))
		return false;
	tcp_note_segment(tracker, from, &segment);
	return true;
}
