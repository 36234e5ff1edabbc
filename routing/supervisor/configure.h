/* Telling running FRR daemons of a new configuration. */
#pragma once

#include "routing/frr/stanza.h"

#include <stdbool.h>

/* bgpd cannot be relied on to give up its default instance, as a new AS number needs. */
bool needs_new_daemons(const struct stanza *old, const struct stanza *new);

/* Takes the daemons from `old`, which they must have, to `new`. After a failure
 * they have something in between. */
bool configure_daemons(const struct stanza *old, const struct stanza *new, GError **error);

/* Removes the VRFs that `configuration` lacks. FRR allows that only once their
 * namespaces are gone. */
bool forget_old_vrfs(const struct stanza *configuration, GError **error);
