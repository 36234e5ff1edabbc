#include "cli/render/render.h"

static void print_group(struct page *page, const xmlNode *group)
{
	page_printf(page, "%-14s %-6s %5s  %-9s %8s  lcl    %s\n", field(group, "interface"),
	            field(group, "interface-state"), field(group, "group"),
	            field(group, "vrrp-state"), field(group, "current-priority"),
	            field(group, "local-interface-address"));
	xml_foreach(address, group, "virtual-ip-address")
		page_printf(page, "%49svip    %s\n", "", xml_content(address));
	xml_foreach(address, group, "master-router")
		page_printf(page, "%49smas    %s\n", "", xml_content(address));
}

LAYOUT("get-vrrp-information",
       {"vrrp-interface",
        .heading = "Interface      State  Group  VR state  Priority  Type   Address\n",
        .print = print_group});
