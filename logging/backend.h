/* The logging backend: [edit system syslog] and [edit security log], as sinks of savin-logd. */
#pragma once

#include "network/network.h"

GBytes *logging_prepare(const struct node *config, const struct network *network,
                        struct report *report);
bool logging_apply(GBytes *input, GError **error);
