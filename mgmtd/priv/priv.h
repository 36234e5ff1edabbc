/* savin-privd, mgmtd's root helper.
 *
 * It never sees configuration text, only the plan of mgmtd/system/backend.h.
 * Each step reads what is there and changes what differs, so it keeps no state
 * and may be killed at any point. */
#pragma once

#include "common/channel.h"
#include "common/netlink.h"

/* Makes the instance's namespace if need be, and sets how Linux behaves in it. */
bool namespace_apply(const char *instance, GError **error);
bool namespace_remove(const char *instance, GError **error);
/* The Linux names of the instances that have a namespace, bar the default one. */
char **namespaces_list(void);

/* These act on the calling thread's namespace. */
bool links_apply(const json_t *links, GError **error);
bool addresses_apply(netlink_t *netlink, const char *link, const json_t *addresses, GError **error);

bool accounts_apply(const json_t *users, GError **error);
bool sshd_apply(const json_t *ssh, const json_t *instances, GError **error);
bool prometheus_apply(const json_t *plan, GError **error);
bool dhcp_apply(bool wanted, GError **error);

/* The member of a JSON array whose "name" is this, or NULL. */
static inline const json_t *find_named(const json_t *array, const char *name)
{
	for (size_t i = 0; i < json_array_size(array); i++)
		if (g_str_equal(json_get_string(json_array_get(array, i), "name"), name))
			return json_array_get(array, i);
	return NULL;
}
