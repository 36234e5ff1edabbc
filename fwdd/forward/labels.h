/* MPLS: labels are switched with no session, or popped down to the IP packet.
 *
 * The TTL is shared between the labels and the packet under them (the uniform
 * model of RFC 3443), so traceroute sees every hop. */
#pragma once

#include "fwdd/worker.h"

/* The label stack is the first of `size` bytes at packet->ip. Returns true if the
 * path ends here, with the packet parsed and in the instance that its label
 * names. Otherwise it has been switched or dropped. */
bool receive_labelled(struct worker *worker, struct packet *packet, const struct unit *unit,
                      unsigned size);
