/* A control session, as its gateway sees it. Only this folder includes it. */
#pragma once

#include "fwdd/alg/alg.h"

/* What one end of an FTP control connection has sent, in its own sequence numbers. */
struct ftp_stream {
	uint32_t line_start; /* just after the last line that has ended */
	/* The last line that announced a port. A retransmission must be rewritten alike. */
	uint32_t announced_at;
	uint16_t announced_port; /* as the peer was told it; 0 until there is one */
	/* How much longer the stream has become, up to that line and with it. */
	int32_t growth_before, growth;
};

struct control {
	enum alg alg;
	struct flow_key pinhole; /* the last one; its family is 0 until there is one */
	bool passive_asked;
	uint32_t own_timeout;         /* the session's, while a transfer keeps it longer; or 0 */
	struct ftp_stream streams[2]; /* by enum direction */
};

/* Lets the other end open one flow to `port` of the host whose packets take `wing`. It
 * must ask for `seen_port`. Both are in network order. The pinhole before it is closed. */
bool control_expect(struct worker *worker, struct control *control, struct wing *wing,
                    uint16_t port, uint16_t seen_port);

void ftp_receive(struct control *control, struct wing *wing, struct packet *packet);
enum drop_reason ftp_follow(struct worker *worker, struct control *control, struct wing *wing,
                            struct packet *packet);
enum drop_reason tftp_follow(struct worker *worker, struct control *control, struct wing *wing,
                             struct packet *packet);
