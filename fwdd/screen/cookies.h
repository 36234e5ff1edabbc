/* SYN cookies: during a SYN flood, the firewall shakes hands for the server.
 *
 * It answers a SYN with a keyed hash as its sequence number, and keeps nothing.
 * Only a client that returns the cookie gets a session, and only then does the
 * server see a SYN. The server picks another number, so the session is spliced:
 * its packets are renumbered for as long as it lasts. The session's own tracking
 * is in the server's numbers. A cookie has room for the MSS and no other option. */
#pragma once

#include "fwdd/worker.h"

void cookie_offer(struct worker *worker, const struct packet *syn);

/* If the packet returns a cookie, replaces it by a SYN that is PACKET_VOUCHED, and returns true. */
bool cookie_redeem(struct worker *worker, const struct packet *packet);

/* For the session that such a SYN has opened. */
void splice_begin(struct session *session, const struct packet *syn);

/* For each packet by a wing that is WING_SPLICED, before its numbers are checked and
 * after. The first returns false if it has taken the packet. */
bool splice_arrive(struct worker *worker, struct packet *packet, struct wing *wing);
void splice_depart(struct worker *worker, struct packet *packet, struct wing *wing,
                   enum tcp_stage stage_before);

/* For an ICMP error by such a wing. A server heeds only one that quotes its own numbers. */
void splice_error(struct packet *error, struct wing *wing);
