/* Keeping ports, TAPs and the RIB's units in step with the snapshot and with
 * each other. All of this runs on the control thread. */
#pragma once

#include "fwdd/control/forwarder.h"

struct links;

struct links *links_start(struct forwarder *forwarder, GError **error);

/* Gives each port the MTU and the state that its units need. */
bool links_configure_ports(struct links *links, const struct snapshot *snapshot, GError **error);

/* Attaches to whatever the snapshot in force has in Linux, and lets go of the rest. */
bool links_attach(struct links *links, GError **error);

struct unit;
bool links_unit_is_up(const struct links *links, const struct unit *unit);
