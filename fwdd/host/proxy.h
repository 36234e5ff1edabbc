/* `proxy-arp` and `proxy-ndp`: answering for addresses that only NAT knows.
 *
 * Each function returns true if the packet asked for such an address. It has then
 * been answered, and is gone. */
#pragma once

#include "fwdd/worker.h"

/* The ARP message is at packet->ip. */
bool answer_proxy_arp(struct worker *worker, struct packet *packet);
bool answer_proxy_ndp(struct worker *worker, struct packet *packet);
