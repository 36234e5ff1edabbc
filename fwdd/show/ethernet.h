/* What the layer 2 commands share. */
#pragma once

#include "fwdd/ethernet/state.h"
#include "fwdd/show/answer.h"

/* A copy of the state at one moment, to be freed with g_free. */
struct ethernet *ethernet_copy(const struct answer *answer);

/* Names the port's unit 0. */
void put_switch_unit(json_t *object, const char *element, const struct ethernet_port *port,
                     const char *suffix);

bool show_vlans(struct request *request, GError **error);
bool show_stations(struct request *request, GError **error);
bool clear_stations(struct request *request, GError **error);
bool show_switch_ports(struct request *request, GError **error);
bool show_rstp_bridge(struct request *request, GError **error);
bool show_rstp_ports(struct request *request, GError **error);
bool show_lacp(struct request *request, GError **error);
bool show_lldp_neighbours(struct request *request, GError **error);
bool show_vrrp(struct request *request, GError **error);
