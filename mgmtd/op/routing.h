/* The operational commands of routing. They ask FRR's daemons, and answer with
 * Junos's names for tables, units and instances. */
#pragma once

#include "mgmtd/op/call.h"
#include "routing/frr/vty.h"

bool show_route(struct call *call, GError **error);
bool show_route_summary(struct call *call, GError **error);
bool show_ospf_neighbor(struct call *call, GError **error);
bool show_ospf_interface(struct call *call, GError **error);
bool show_ldp_neighbor(struct call *call, GError **error);
bool show_ldp_session(struct call *call, GError **error);
bool clear_ldp_neighbor(struct call *call, GError **error);
bool show_bgp_summary(struct call *call, GError **error);
bool clear_bgp_neighbor(struct call *call, GError **error);

/* Gives a daemon that is restarting a moment to come back. */
vty_t *open_daemon(const char *daemon, GError **error);

/* The instance that the request names, or else the default one. */
const struct network_instance *requested_instance(const struct call *call, GError **error);

/* The Junos name of an interface of Linux. */
const char *unit_name(const struct network_instance *instance, const char *linux_name);

/* "inet.0" in the default instance, and "blue.inet.0" in blue. */
char *table_name(const struct network_instance *instance, const char *suffix);

/* An element such as <age junos:seconds="90061">1d 01:01:01</age>. */
void reply_age(struct reply *reply, const char *element, int64_t seconds);
