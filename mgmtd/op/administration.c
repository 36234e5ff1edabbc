#include "mgmtd/op/administration.h"

#include "mgmtd/op/log_files.h"

const struct operation administration_operations[] = {
	{"authorize-command", PERMIT_SESSION, authorize_command},
	{"clear-login-lockout", PERMIT_ADMIN_CONTROL, clear_lockouts},
	{"follow-log", PERMIT_SESSION, follow_log},
	{"get-authorization-information", PERMIT_SESSION, show_authorization},
	{"get-login-lockout-information", PERMIT_VIEW, show_lockouts},
	{"get-ntp-associations", PERMIT_VIEW, show_ntp_associations},
	{"get-ntp-status", PERMIT_VIEW, show_ntp_status},
	{"get-system-alarm-information", PERMIT_VIEW, show_alarms},
	{"get-system-process-information", PERMIT_VIEW, show_processes},
	{"get-system-storage", PERMIT_VIEW, show_storage},
	{"get-system-uptime-information", PERMIT_VIEW, show_uptime},
	{"get-system-users-information", PERMIT_VIEW, show_users},
	{"monitor-interface", PERMIT_TRACE, monitor_interface},
	{"open-connection", PERMIT_NETWORK, open_connection},
	{"open-transfer", PERMIT_MAINTENANCE, open_transfer},
	{"restart-daemon", PERMIT_RESET, restart_daemon},
	{"start-session", PERMIT_SESSION, start_session},
	{"traceroute", PERMIT_NETWORK, traceroute},
	{0},
};
