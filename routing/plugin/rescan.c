#include "routing/plugin/prelude.h"

#include "lib/command.h"
#include "routing/plugin/rescan.h"
#include "zebra/zebra_netns_notify.h"

DEFUN_HIDDEN(savin_rescan, savin_rescan_command, "savin rescan", "Savin\nFind namespaces\n")
{
	zebra_ns_notify_parse();
	return CMD_SUCCESS;
}

void rescan_install_command(void)
{
	install_element(ENABLE_NODE, &savin_rescan_command);
}
