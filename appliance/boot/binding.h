/* How the forwarder reaches each data port: the fastest way that works.
 *
 * A way works once the real forwarder has opened the port by it. One that fails
 * is undone, and the next is tried. AF_PACKET is the last, and always serves. */
#pragma once

#include "appliance/boot/nics.h"

struct binding {
	const char *name;
	/* Why it cannot serve this NIC, or NULL. */
	const char *(*obstacle)(const struct nic *nic);
	bool (*attach)(struct nic *nic, GError **error);
	const char *prefix; /* of the device, as `savin start` takes it */
};

/* From the fastest to the slowest, and then an empty row. */
extern const struct binding bindings[];

bool nic_has_dpdk_driver(const struct nic *nic);
/* Gives the NIC back to Linux's driver. */
void nic_release(struct nic *nic);

/* Of data ports, which are named already. */
void nics_bind(const GPtrArray *nics, unsigned workers);

/* --port=NAME=DEVICE */
char *nic_option(const struct nic *nic);
