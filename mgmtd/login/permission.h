/* The permissions of a login class, under Junos's names. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum permission {
	PERMIT_VIEW,    /* show */
	PERMIT_NETWORK, /* ping, traceroute, ssh */
	PERMIT_CLEAR,
	PERMIT_TRACE, /* monitor, and logs */
	PERMIT_RESET, /* restart */
	PERMIT_CONFIGURE,
	PERMIT_ROLLBACK,
	PERMIT_MAINTENANCE,
	PERMIT_SHELL,
	PERMIT_VIEW_CONFIGURATION,

	/* Parts of the configuration. Each is followed by the right to change it. */
	PERMIT_SECRET,
	PERMIT_SECRET_CONTROL,
	PERMIT_ACCESS,
	PERMIT_ACCESS_CONTROL,
	PERMIT_ADMIN,
	PERMIT_ADMIN_CONTROL,
	PERMIT_FIREWALL,
	PERMIT_FIREWALL_CONTROL,
	PERMIT_INTERFACE,
	PERMIT_INTERFACE_CONTROL,
	PERMIT_ROUTING,
	PERMIT_ROUTING_CONTROL,
	PERMIT_SECURITY,
	PERMIT_SECURITY_CONTROL,
	PERMIT_SNMP,
	PERMIT_SNMP_CONTROL,
	PERMIT_SYSTEM,
	PERMIT_SYSTEM_CONTROL,

	/* No class names these. */
	PERMIT_SOME_CONFIGURATION, /* to see any statement at all */
	PERMIT_SESSION,            /* about the caller's own session; everyone has it */
};

typedef uint64_t permissions_t;
#define MAY(name) (UINT64_C(1) << PERMIT_##name)

/* NULL for one that no class names. */
const char *permission_name(enum permission permission);
bool permission_named(const char *name, enum permission *permission);

/* What a word of `permissions` grants, with all that it implies. */
permissions_t permissions_named(const char *name);

/* The permission to see the statement whose words are `path`. */
enum permission permission_to_see(const char *path);

static inline enum permission permission_to_change(enum permission to_see)
{
	return to_see + 1;
}

/* To see, and to change, every part of the configuration, secrets aside. */
#define SEE_ALL                                                                                    \
	(MAY(ACCESS) | MAY(ADMIN) | MAY(FIREWALL) | MAY(INTERFACE) | MAY(ROUTING) |                \
	 MAY(SECURITY) | MAY(SNMP) | MAY(SYSTEM))
#define CHANGE_ALL (SEE_ALL << 1)
