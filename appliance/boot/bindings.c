/* What each binding needs, and how a NIC is handed to it. */
#include "appliance/boot/binding.h"
#include "appliance/machine.h"
#include "common/error.h"
#include "common/process.h"

enum ability {
	DPDK = 1 << 0,       /* a DPDK driver in the image takes the card from Linux */
	BIFURCATED = 1 << 1, /* one shares it with Linux */
	XDP = 1 << 2,        /* Linux's driver runs XDP itself */
};

static const struct {
	const char *driver;
	unsigned abilities;
} linux_drivers[] = {
	{"bnxt_en", XDP},
	{"e1000", DPDK},
	{"e1000e", DPDK},
	{"ena", DPDK},
	{"i40e", DPDK | XDP},
	{"iavf", DPDK},
	{"ice", DPDK | XDP},
	{"igb", DPDK | XDP},
	{"igbvf", DPDK},
	{"igc", DPDK | XDP},
	{"ixgbe", DPDK | XDP},
	{"ixgbevf", DPDK | XDP},
	{"mlx4_core", XDP},
	{"mlx5_core", BIFURCATED | XDP},
	{"virtio_net", DPDK | XDP},
	{"vmxnet3", DPDK | XDP},
};

static bool is_able(const struct nic *nic, unsigned abilities)
{
	for (size_t i = 0; i < G_N_ELEMENTS(linux_drivers); i++)
		if (g_strcmp0(linux_drivers[i].driver, nic->driver) == 0)
			return nic->is_pci && linux_drivers[i].abilities & abilities;
	return false;
}

bool nic_has_dpdk_driver(const struct nic *nic)
{
	return is_able(nic, DPDK | BIFURCATED);
}

static const char *against_dpdk(const struct nic *nic)
{
	return is_able(nic, DPDK) ? NULL : "no DPDK driver for the card";
}

static bool is_behind_iommu(const struct nic *nic)
{
	return attribute_exists(nic->folder, "iommu_group") && !nic->bypasses_iommu;
}

static const char *against_vfio(const struct nic *nic)
{
	return against_dpdk(nic) ?: is_behind_iommu(nic) ? NULL : "no IOMMU";
}

/* Under UIO the card is given physical addresses, which an IOMMU must let through. */
static const char *against_uio(const struct nic *nic)
{
	g_autofree char *domain = attribute_read(nic->folder, "iommu_group/type");
	bool translated = is_behind_iommu(nic) && g_strcmp0(domain, "identity");

	return against_dpdk(nic) ?: translated ? "the IOMMU forbids UIO" : NULL;
}

static const char *against_generic_uio(const struct nic *nic)
{
	g_autofree char *interrupt = attribute_read(nic->folder, "irq");

	return against_uio(nic) ?: g_strcmp0(interrupt, "0") ? NULL : "no legacy interrupt";
}

static const char *against_bifurcated(const struct nic *nic)
{
	return is_able(nic, BIFURCATED) ? NULL : "";
}

static const char *against_xdp(const struct nic *nic)
{
	return is_able(nic, XDP) ? NULL : "no XDP in its driver";
}

static const char *against_nothing(const struct nic *nic G_GNUC_UNUSED)
{
	return NULL;
}

/* With "\n", Linux chooses the driver. */
static bool change_driver(struct nic *nic, const char *driver, GError **error)
{
	attribute_write(nic->folder, "driver/unbind", nic->address, NULL);
	bool offered = attribute_write(nic->folder, "driver_override", driver, error) &&
	               attribute_write("/sys/bus/pci", "drivers_probe", nic->address, error);

	nic_find_interface(nic);
	return offered && (attribute_exists(nic->folder, "driver") ||
	                   fail(error, "%s: the kernel refused the card", driver));
}

static bool take_from_linux(struct nic *nic, GError **error)
{
	return process_run(ARGV("modprobe", nic->binding->name), error) &&
	       change_driver(nic, nic->binding->name, error);
}

void nic_release(struct nic *nic)
{
	if (!nic->interface)
		change_driver(nic, "\n", NULL);
}

static bool share_with_linux(struct nic *nic G_GNUC_UNUSED, GError **error)
{
	return process_run(ARGV("modprobe", "-a", "mlx5_ib", "ib_uverbs"), error);
}

/* The socket reads one queue, and sees no tag that the card has stripped or filtered.
 * A card refuses to change what it does not do. */
static bool prepare_for_xdp(struct nic *nic, GError **error G_GNUC_UNUSED)
{
	process_run(ARGV("ethtool", "--set-channels", nic->interface, "combined", "1"), NULL);
	process_run(ARGV("ethtool", "--offload", nic->interface, "rxvlan", "off", "rx-vlan-filter",
	                 "off", "lro", "off", "rx-gro-hw", "off"),
	            NULL);
	return true;
}

static bool leave_alone(struct nic *nic G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
	return true;
}

const struct binding bindings[] = {
	{"bifurcated", against_bifurcated, share_with_linux, "pci:"},
	{"vfio-pci", against_vfio, take_from_linux, "pci:"},
	{"igb_uio", against_uio, take_from_linux, "pci:"},
	{"uio_pci_generic", against_generic_uio, take_from_linux, "pci:"},
	{"af_xdp", against_xdp, prepare_for_xdp, "xdp:"},
	{"af_packet", against_nothing, leave_alone, ""},
	{0},
};
