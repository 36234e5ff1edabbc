#include "fwdd/port/drivers.h"

#include "common/error.h"

static const struct port_driver *const prefixed_drivers[] = {&xdp_driver, &pci_driver,
                                                             &memif_driver, &dpdk_driver};

static const struct port_driver *driver_for(const char *device)
{
	const char *colon = strchr(device, ':');
	if (!colon)
		return &socket_driver;

	g_autofree char *prefix = g_strndup(device, colon - device);
	for (size_t i = 0; i < G_N_ELEMENTS(prefixed_drivers); i++)
		if (g_str_equal(prefixed_drivers[i]->name, prefix))
			return prefixed_drivers[i];
	return NULL;
}

bool ports_open(struct ports *ports, const char *name, const char *device,
                const struct frame_pools *pools, unsigned workers, GError **error)
{
	const struct port_driver *driver = driver_for(device);

	if (!driver)
		return fail(error, "%s: '%s' must be a Linux interface, or start with %s", name,
		            device, "xdp:, pci:, memif: or dpdk:");
	if (ports_find(ports, name))
		return fail(error, "%s is given twice", name);
	if (ports->count == MAX_PORTS)
		return fail(error, "%s: there can be no more than %d ports", name, MAX_PORTS);

	struct port *port = g_aligned_alloc0(1, sizeof *port, alignof(struct port));
	port->driver = driver;
	port->pools = pools;
	port->index = ports->count;
	port->queues = workers;
	port->name = g_strdup(name);
	port->device = g_strdup(device);
	ports->port[ports->count++] = port;
	if (driver->open(port, error))
		return true;
	g_prefix_error(error, "%s: ", name);
	return false;
}
