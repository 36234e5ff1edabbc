/* The calls by which the router is looked after. administration.c has their table. */
#pragma once

#include "mgmtd/op/call.h"

/* status.c */
bool show_uptime(struct call *call, GError **error);
bool show_users(struct call *call, GError **error);
bool show_storage(struct call *call, GError **error);
bool show_processes(struct call *call, GError **error);

/* alarms.c */
bool show_alarms(struct call *call, GError **error);
/* An <alarm-detail> for each. */
void write_alarms(struct call *call, bool only_major);

/* login.c */
bool start_session(struct call *call, GError **error);
bool authorize_command(struct call *call, GError **error);
bool show_authorization(struct call *call, GError **error);
bool show_lockouts(struct call *call, GError **error);
bool clear_lockouts(struct call *call, GError **error);

/* ntp.c */
bool show_ntp_associations(struct call *call, GError **error);
bool show_ntp_status(struct call *call, GError **error);

/* outbound.c */
bool open_connection(struct call *call, GError **error);
bool open_transfer(struct call *call, GError **error);

bool monitor_interface(struct call *call, GError **error);
bool restart_daemon(struct call *call, GError **error);
bool traceroute(struct call *call, GError **error);
