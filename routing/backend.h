/* The routing backend: it turns a configuration into FRR's, and puts that in force. */
#pragma once

#include "network/network.h"

/* FRR's whole configuration, as text. Pure. */
GBytes *routing_prepare(const struct node *config, const struct network *network,
                        struct report *report);

/* Gives each FRR daemon the difference between what it has and `input`. It runs
 * once the namespaces and units of `input` exist, and before old ones go. */
bool routing_apply(GBytes *input, GError **error);

/* Makes FRR forget the VRFs that `input` lacks. It runs once their namespaces are gone. */
bool routing_sweep(GBytes *input, GError **error);
