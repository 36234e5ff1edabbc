#include "mgmtd/login/permission.h"

#include <glib.h>

static const char *const names[PERMIT_SESSION + 1] = {
	[PERMIT_VIEW] = "view",           [PERMIT_NETWORK] = "network",
	[PERMIT_CLEAR] = "clear",         [PERMIT_TRACE] = "trace",
	[PERMIT_RESET] = "reset",         [PERMIT_CONFIGURE] = "configure",
	[PERMIT_ROLLBACK] = "rollback",   [PERMIT_MAINTENANCE] = "maintenance",
	[PERMIT_SHELL] = "shell",         [PERMIT_VIEW_CONFIGURATION] = "view-configuration",
	[PERMIT_SECRET] = "secret",       [PERMIT_SECRET_CONTROL] = "secret-control",
	[PERMIT_ACCESS] = "access",       [PERMIT_ACCESS_CONTROL] = "access-control",
	[PERMIT_ADMIN] = "admin",         [PERMIT_ADMIN_CONTROL] = "admin-control",
	[PERMIT_FIREWALL] = "firewall",   [PERMIT_FIREWALL_CONTROL] = "firewall-control",
	[PERMIT_INTERFACE] = "interface", [PERMIT_INTERFACE_CONTROL] = "interface-control",
	[PERMIT_ROUTING] = "routing",     [PERMIT_ROUTING_CONTROL] = "routing-control",
	[PERMIT_SECURITY] = "security",   [PERMIT_SECURITY_CONTROL] = "security-control",
	[PERMIT_SNMP] = "snmp",           [PERMIT_SNMP_CONTROL] = "snmp-control",
	[PERMIT_SYSTEM] = "system",       [PERMIT_SYSTEM_CONTROL] = "system-control",
};

/* Whatever is not here goes with `system`. */
static const struct part {
	const char *path;
	enum permission to_see;
} parts[] = {
	{"access", PERMIT_ACCESS},
	{"access-profile", PERMIT_ACCESS},
	{"applications", PERMIT_SECURITY},
	{"chassis", PERMIT_INTERFACE},
	{"class-of-service", PERMIT_INTERFACE},
	{"firewall", PERMIT_FIREWALL},
	{"forwarding-options", PERMIT_INTERFACE},
	{"interfaces", PERMIT_INTERFACE},
	{"policy-options", PERMIT_ROUTING},
	{"protocols", PERMIT_ROUTING},
	{"routing-instances", PERMIT_ROUTING},
	{"routing-options", PERMIT_ROUTING},
	{"schedulers", PERMIT_SECURITY},
	{"security", PERMIT_SECURITY},
	{"snmp", PERMIT_SNMP},
	{"switch-options", PERMIT_INTERFACE},
	{"system login", PERMIT_ADMIN},
	{"system root-authentication", PERMIT_ADMIN},
	{"vlans", PERMIT_INTERFACE},
};

const char *permission_name(enum permission permission)
{
	return names[permission];
}

bool permission_named(const char *name, enum permission *permission)
{
	for (*permission = 0; names[*permission]; ++*permission)
		if (g_str_equal(names[*permission], name))
			return true;
	return false;
}

permissions_t permissions_named(const char *name)
{
	enum permission permission;

	if (g_str_equal(name, "all"))
		return MAY(SOME_CONFIGURATION) - 1;
	if (g_str_equal(name, "trace-control"))
		return MAY(TRACE);
	if (!permission_named(name, &permission))
		return 0;

	permissions_t named = UINT64_C(1) << permission;
	/* Whoever may change a part may see it. */
	return named & (CHANGE_ALL | MAY(SECRET_CONTROL)) ? named | named >> 1 : named;
}

enum permission permission_to_see(const char *path)
{
	for (const struct part *part = parts; part < parts + G_N_ELEMENTS(parts); part++)
		if (g_str_has_prefix(path, part->path) && strchr(" ", path[strlen(part->path)]))
			return part->to_see;
	return PERMIT_SYSTEM;
}
