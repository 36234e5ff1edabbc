/* The machine's NICs, as Linux's own drivers found them. */
#pragma once

#include "appliance/settings.h"

struct nic {
	char *folder;    /* of its device in sysfs: the PCI function, if it is on one */
	char *address;   /* on its bus */
	char *interface; /* Linux's name for it, while Linux's driver has it */
	char *mac;
	char *driver; /* Linux's */
	bool is_pci;
	bool bypasses_iommu;

	json_t *port; /* its entry in the settings, once it is named */

	const struct binding *binding; /* once it is bound */
	GString *reason;               /* why not a faster one */
};

/* Of struct nic, by their place on the bus. Linux's own numbers follow the order
 * in which drivers load, which may change from one boot to the next. */
GPtrArray *nics_find(void);

/* Learns `interface` afresh, after Linux's driver has got the NIC back. */
void nic_find_interface(struct nic *nic);

/* Gives each NIC the port that it had, known by its MAC or else its address, or a new one.
 * The first of a new machine is fxp0. Returns the names of the ports that the last boot
 * had and this one lacks. */
GStrv nics_name(const GPtrArray *nics, json_t *settings);

static inline const char *nic_name(const struct nic *nic)
{
	return json_get_string(nic->port, "name");
}
