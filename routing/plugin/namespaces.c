#include "routing/plugin/prelude.h"

#include "lib/command.h"
#include "lib/privs.h"
#include "lib/vrf.h"
#include "routing/plugin/namespaces.h"
#include "zebra/zebra_dplane.h"
#include "zebra/zebra_netns_id.h"
#include "zebra/zebra_netns_notify.h"
#include "zebra/zebra_vrf.h"

#define VRF_WORD 2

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

DEFUN_HIDDEN(savin_listen, savin_listen_command, "[no] savin listen WORD",
             NO_STR "Savin\nFollow the links of a namespace\nVRF\n")
{
	struct vrf *vrf = vrf_lookup_by_name(argv[argc - 1]->arg);
	const struct zebra_vrf *zvrf = vrf && vrf_is_enabled(vrf) ? vrf->info : NULL;

	if (zvrf && zvrf->zns && vrf->vrf_id != VRF_DEFAULT)
		zebra_dplane_ns_enable(zvrf->zns, !strmatch(argv[0]->text, "no"));
	return CMD_SUCCESS;
}

void namespaces_install_commands(void)
{
	install_element(CONFIG_NODE, &savin_listen_command);
	install_element(ENABLE_NODE, &savin_rescan_command);
}
