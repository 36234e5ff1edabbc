/* The daemons of a router. runit starts each, restarts it when it dies, and
 * keeps its output in LOG_DIR/NAME/current. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SERVICE_DIR "/run/service"

/* Does nothing if a service of this name exists. */
bool service_add(const char *name, const char *const *argv, GError **error);

/* Makes runit notice added and removed services now, not in five seconds. */
void services_rescan(void);

bool service_exists(const char *name);
bool service_remove(const char *name, GError **error);

/* Sends the daemon SIGHUP, if it is running. */
void service_reload(const char *name);
