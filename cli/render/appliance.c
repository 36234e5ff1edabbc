/* show chassis hardware, disks and software; and shutting down. */
#include "cli/render/render.h"

#define ITEM "%-16s %-21s %s\n"

static void print_chassis(struct page *page, const xmlNode *chassis)
{
	page_printf(page, "Hardware inventory:\n" ITEM ITEM, "Item", "Serial number", "Description",
	            field(chassis, "name"), field(chassis, "serial-number"),
	            field(chassis, "description"));
}

static void print_module(struct page *page, const xmlNode *module)
{
	page_printf(page, ITEM, field(module, "name"), field(module, "serial-number"),
	            field(module, "description"));
	if (xml_child(module, "cpus"))
		page_printf(page, "  CPUs: %s, Memory: %s MB, Workers: %s, Hugepages: %s MB\n",
		            field(module, "cpus"), field(module, "memory-megabytes"),
		            field(module, "workers"), field(module, "hugepage-megabytes"));
	if (xml_child(module, "binding"))
		page_printf(page, "  Address: %s, Binding: %s (%s)\n",
		            xml_text(module, "address") ?: "-", field(module, "binding"),
		            field(module, "reason"));
}

LAYOUT("get-chassis-inventory", {"chassis", .head = print_chassis},
       {"chassis-module", .print = print_module});

static void print_disk(struct page *page, const xmlNode *disk)
{
	page_printf(page, "%-10s %-10s %-24s %s%s\n", field(disk, "name"), field(disk, "size"),
	            field(disk, "model"), xml_child(disk, "obstacle") ? "no: " : "yes",
	            field(disk, "obstacle"));
}

LAYOUT("get-disk-information",
       {"disk", .heading = "Disk       Size       Model                    Installable\n",
        .print = print_disk});

static void print_image(struct page *page, const xmlNode *image)
{
	page_printf(page, "%-24s %s\n", field(image, "name"), field(image, "status"));
}

LAYOUT("get-image-information",
       {"image", .heading = "Image                    Status\n", .print = print_image});

static void print_key(struct page *page, const xmlNode *key)
{
	page_printf(page, "%-16s %s\n", field(key, "name"), field(key, "key"));
}

LAYOUT("get-signing-key-information",
       {"signing-key", .heading = "Name             Key\n", .print = print_key});

static void print_status(struct page *page, const xmlNode *status)
{
	page_printf(page, "%s\n", xml_content(status));
}

LAYOUT("request-package-add", {"request-reboot-status", .print = print_status});
LAYOUT("request-package-rollback", {"request-reboot-status", .print = print_status});
LAYOUT("request-power-off", {"request-reboot-status", .print = print_status});
LAYOUT("request-reboot", {"request-reboot-status", .print = print_status});
LAYOUT("request-system-zeroize", {"request-reboot-status", .print = print_status});
