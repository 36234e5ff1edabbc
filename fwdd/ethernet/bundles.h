/* An ae port: several devices as one link. Each flow keeps to one member, and so to its order. */
#pragma once

#include "fwdd/port/port.h"

struct worker;

void bundle_transmit(struct worker *worker, unsigned slot, struct rte_mbuf **frames,
                     unsigned count);
struct port_link bundle_link(const struct worker *worker, unsigned slot);
