/* What the files of this folder share, and `show` reads. */
#pragma once

#include "fwdd/ethernet/ethernet.h"
#include "fwdd/ethernet/lacp.h"
#include "fwdd/ethernet/lldp.h"
#include "fwdd/ethernet/mac_table.h"
#include "fwdd/ethernet/rstp.h"
#include "fwdd/ethernet/vrrp.h"
#include "fwdd/worker.h"

#include <pthread.h>

#define MS_IN_SECOND 1000UL

struct ethernet {
	/* What frames read. */
	_Atomic port_set learning, forwarding; /* of the ports in RSTP */
	_Atomic port_set collecting;           /* the members of bundles that take frames */
	_Atomic port_set distributing;         /* and those that are given frames */
	struct vrrp_state vrrp[MAX_VRRP_GROUPS];
	struct mac_table macs;

	pthread_mutex_t lock;
	uint32_t generation; /* of the snapshot at the last tick */
	port_set up;
	unsigned speeds[PORT_SLOTS];
	struct rstp rstp;
	struct lacp_port lacp[MAX_PORTS];
	struct lldp_port lldp[MAX_PORTS];
};

static inline struct ethernet *ethernet_of(const struct worker *worker)
{
	return worker->pipeline->ethernet;
}

static inline const struct ethernet_options *options_of(const struct worker *worker)
{
	return &worker->snapshot->ethernet;
}

/* A port that has just been put in RSTP is blocked even before RSTP hears of it. */
static inline port_set forwarding_ports(const struct worker *worker)
{
	return ~options_of(worker)->in_rstp | ethernet_of(worker)->forwarding;
}

/* The last byte of the link protocols' destination, 01:80:c2:00:00:xx. */
enum link_group {
	GROUP_BRIDGES = 0x00,
	GROUP_SLOW_PROTOCOLS = 0x02,
	GROUP_NEAREST_BRIDGE = 0x0e,
};

/* Padded to the least size. NULL if no buffer is free. */
struct rte_mbuf *frame_with(const struct worker *worker, const struct rte_ether_hdr *header,
                            const void *message, unsigned size);

/* `type` is an EtherType, or else the length of an 802.3 frame. */
void send_link_message(struct worker *worker, unsigned slot, enum link_group group, uint16_t type,
                       const void *message, unsigned size);
