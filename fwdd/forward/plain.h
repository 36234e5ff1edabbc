/* Routing with no session: a lookup for each packet. */
#pragma once

#include "fwdd/forward/route.h"
#include "fwdd/worker.h"

/* A packet from a port, in a family that is `packet-based`. */
void route_plain_packet(struct worker *worker, struct packet *packet);

/* A packet of Linux's or of the forwarder's own making. */
void route_own_packet(struct worker *worker, struct packet *packet, enum instance_id instance);

/* Looks up the destination in the packet's IP header. */
enum drop_reason route_packet(struct worker *worker, const struct packet *packet,
                              enum instance_id instance, struct route *route);

/* Sends it by a HOP_FORWARD, or answers and drops it. */
void send_by_hop(struct worker *worker, struct packet *packet, const struct next_hop *hop);

/* The same as route_plain_packet(), for packets that receive_usual() has parsed. */
void route_usual_packets(struct worker *worker, struct packet *packets, unsigned count);
