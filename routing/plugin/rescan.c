#include "routing/plugin/prelude.h"

#include "lib/command.h"
#include "lib/privs.h"
#include "lib/vrf.h"
#include "routing/plugin/rescan.h"
#include "zebra/zebra_netns_id.h"
#include "zebra/zebra_netns_notify.h"

#define VRF_WORD 2

extern struct zebra_privs_t zserv_privs;

DEFUN_HIDDEN(savin_rescan, savin_rescan_command, "savin rescan WORD",
             "Savin\nTake up a namespace\nVRF\n")
{
	struct vrf *vrf = vrf_lookup_by_name(argv[VRF_WORD]->arg);
	const char *path = ns_netns_pathname(NULL, argv[VRF_WORD]->arg);
	ns_id_t id = NS_UNKNOWN;

	if (!path || (vrf && vrf_is_enabled(vrf)))
		return CMD_SUCCESS;
	frr_with_privs(&zserv_privs) id = zebra_ns_id_get(path, -1);
	if (id == NS_UNKNOWN)
		return CMD_SUCCESS;
	/* zebra forgets its number for an id only if it has one. */
	ns_map_nsid_with_external(id, true);
	ns_map_nsid_with_external(id, false);
	zebra_ns_notify_parse();
	return CMD_SUCCESS;
}

void rescan_install_command(void)
{
	install_element(ENABLE_NODE, &savin_rescan_command);
}
