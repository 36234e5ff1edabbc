/* The router's own packets, on their way from Linux.
 *
 * A frame that Linux writes to a TAP leaves by that unit, and a packet that it
 * writes to an instance's tunnel is routed there. On a firewall, either first
 * opens a session, by which its replies return. */
#pragma once

#include "fwdd/worker.h"

/* Sends what needs no session, and leaves the rest in the batch. */
void receive_from_host(struct worker *worker, struct rte_mbuf **mbufs, unsigned count,
                       struct batch *batch);

/* Sends one of those on. If `instance` is not the key's, it is routed there instead. */
void send_from_host(struct worker *worker, struct packet *packet, enum instance_id instance);
