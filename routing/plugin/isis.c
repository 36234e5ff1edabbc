#include "routing/plugin/prelude.h"

#include "lib/command.h"
#include "routing/plugin/isis.h"
#include "zebra/rib.h"

DEFUN_HIDDEN(savin_forget_isis, savin_forget_isis_command, "savin forget isis",
             "Savin\nRemove routes\nThose of IS-IS\n")
{
	rib_score_proto(ZEBRA_ROUTE_ISIS, 0);
	return CMD_SUCCESS;
}

void isis_install_command(void)
{
	install_element(ENABLE_NODE, &savin_forget_isis_command);
}
