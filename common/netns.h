/* Visiting the network namespace of a routing instance. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The Linux name of the default routing instance, which is also FRR's. */
#define DEFAULT_INSTANCE_LINUX_NAME "default"

/* The TUN in every instance that carries the router's own traffic to and from fwdd. */
#define HOST_TUNNEL "fw0"

/* How the name of every unit's TAP begins. */
#define UNIT_LINUX_PREFIX "ifl"

char *netns_path(const char *instance_linux_name);

/* Moves the calling thread into the namespace at `path` until the result is
 * freed. Sockets and devices opened meanwhile stay in that namespace. */
typedef struct netns_visit netns_visit_t;
netns_visit_t *netns_enter(const char *path, GError **error);
netns_visit_t *netns_enter_instance(const char *instance_linux_name, GError **error);
void netns_leave(netns_visit_t *visit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(netns_visit_t, netns_leave)

/* Moves the calling thread into the instance for good. */
bool netns_stay_in(const char *instance_linux_name, GError **error);
