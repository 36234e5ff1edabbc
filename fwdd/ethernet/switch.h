/* A learning switch. No frame ever leaves its VLAN but through the router. */
#pragma once

struct rte_mbuf;
struct worker;

/* Keeps the frames for the router, each tagged with its VLAN, and returns how many. */
unsigned switch_from_port(struct worker *worker, unsigned slot, struct rte_mbuf **frames,
                          unsigned count);

/* Takes frames that are tagged in the same way. */
void switch_from_router(struct worker *worker, struct rte_mbuf **frames, unsigned count);

/* Forgets the stations that have fallen silent, or whose port has left their VLAN. */
void switch_tick(struct worker *worker);
