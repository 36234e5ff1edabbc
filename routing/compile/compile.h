/* From Savin's configuration to FRR's. */
#pragma once

#include "network/network.h"
#include "routing/frr/stanza.h"

/* Always returns a tree, without whatever it reported as wrong. */
struct stanza *compile_routing(const struct node *config, const struct network *network,
                               struct report *report);
