/* The Linux backend: namespaces, TAPs, addresses, users and services.
 *
 * mgmtd turns the configuration into a plan, and the root helper makes it so.
 *
 *   host_name
 *   instances [name, links [name, alias, mtu, up, inet6, addresses]]
 *   dhcp       whether fxp0 leases its address
 *   users      [name, uid, full_name, password, keys]; root has uid 0
 *   prometheus port and sources, if it is served
 *   ssh        the options of sshd, if it runs; its port is 0 if it serves only netconf */
#pragma once

#include "network/network.h"

GBytes *system_prepare(const struct node *config, const struct network *network,
                       struct report *report);
bool system_apply(GBytes *input, GError **error);

/* Removes the namespaces of deleted instances, once FRR and fwdd have left them. */
bool system_sweep(GBytes *input, GError **error);
