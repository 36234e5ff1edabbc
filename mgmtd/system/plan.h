/* The parts of the plan that backend.h describes. */
#pragma once

#include "common/channel.h"
#include "network/network.h"

json_t *plan_users(const struct node *config, struct report *report);

/* NULL if SSH is not served. */
json_t *plan_ssh(const struct node *config);

/* NULL if metrics are not served. */
json_t *plan_prometheus(const struct node *config, struct report *report);
