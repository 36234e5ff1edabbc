/* The data ports, whatever their driver.
 *
 * The set of ports is fixed when fwdd starts. Every worker has a transmit queue
 * of its own on each port, numbered as the worker is, so nothing here locks.
 *
 * A received frame is one mbuf segment with its VLAN tag in band, its checksums
 * complete, mbuf->port set to the port's index, and RTE_PKTMBUF_HEADROOM to grow
 * into. Frames to send must be single segments too. */
#pragma once

#include "fwdd/snapshot/slots.h"

#include <glib.h>
#include <rte_ether.h>
#include <rte_mbuf.h>
#include <stdbool.h>

#define PORT_BURST 64
/* The largest `mtu`, and room for a tag that it may not count. */
#define PORT_MAX_FRAME (9192 + 4)

struct frame_pools;
struct port;

struct port_link {
	bool up;
	unsigned speed;  /* in Mbps, or 0 */
	uint64_t missed; /* frames lost before fwdd could read them */
};

struct port_driver {
	const char *name;
	bool (*open)(struct port *port, GError **error);
	/* `mtu` leaves out the Ethernet header and a tag. */
	bool (*configure)(struct port *port, bool enabled, unsigned mtu, GError **error);
	struct port_link (*link)(struct port *port);
	unsigned (*receive)(struct port *port, unsigned queue, struct rte_mbuf **frames,
	                    unsigned room);
	/* Takes the first frames, and returns how many. */
	unsigned (*send)(struct port *port, unsigned queue, struct rte_mbuf **frames,
	                 unsigned count);
	/* Returns a descriptor that becomes readable when a frame arrives, or one of these. */
	int (*arm)(struct port *port, unsigned queue);
	/* Follows an arm that gave a descriptor. It may be NULL. */
	void (*disarm)(struct port *port, unsigned queue, bool fired);
};

#define PORT_SILENT (-1)    /* nothing will arrive on this queue */
#define PORT_MUST_POLL (-2) /* the device cannot interrupt */

struct port_counters {
	alignas(RTE_CACHE_LINE_SIZE) uint64_t input_packets;
	uint64_t input_bytes, input_drops;
	uint64_t output_packets, output_bytes, output_drops;
};

struct port {
	const struct port_driver *driver;
	void *state; /* the driver's */
	const struct frame_pools *pools;
	uint16_t index;
	unsigned queues; /* one for each worker */
	char *name;      /* ge-0/0/0 */
	char *device;    /* as given on the command line */
	struct rte_ether_addr mac;
	struct port_counters counters[MAX_WORKERS];
};

struct ports {
	unsigned count; /* of devices */
	struct port *port[PORT_SLOTS];
};

/* NULL if no such port was given. */
struct port *ports_find(const struct ports *ports, const char *name);

unsigned port_receive(struct port *port, unsigned queue, struct rte_mbuf **frames, unsigned room);

/* Takes up to PORT_BURST frames. Those that the device has no room for are counted and freed. */
void port_send(struct port *port, unsigned queue, struct rte_mbuf **frames, unsigned count);
