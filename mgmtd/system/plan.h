/* The parts of the plan that backend.h describes. */
#pragma once

#include "common/channel.h"
#include "network/network.h"

json_t *plan_users(const struct node *config, struct report *report);
json_t *plan_login(const struct node *config, struct report *report);
json_t *plan_connection_limits(const struct node *config);

/* NULL if SSH is not served. */
json_t *plan_ssh(const struct node *config, struct report *report);

json_t *plan_names(const struct node *config, const struct network *network, struct report *report);
json_t *plan_time_zone(const struct node *config, struct report *report);

/* NULL if there is no source of time. */
json_t *plan_ntp(const struct node *config, const struct network *network, struct report *report);

/* The values of a leaf-list, or the keys of a list. */
json_t *plan_values(const struct node *parent, const char *path);

/* For the servers of a client that runs in one instance: keeps the first server's in
 * `*instance`, which starts as NULL, and reports a server that is in another. */
void plan_client_instance(const struct network *network, const struct node *server,
                          const struct network_instance **instance, struct report *report);

/* For each instance with an agent, by its Linux name: {system, lines, listens}. */
json_t *plan_snmp(const struct node *config, const struct network *network, const char *host_name,
                  struct report *report);

/* NULL if metrics are not served. */
json_t *plan_prometheus(const struct node *config, struct report *report);
