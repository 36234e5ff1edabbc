#include "common/netns.h"

#include "common/error.h"
#include "common/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sched.h>

struct netns_visit {
	int home;
};

char *netns_path(const char *instance_linux_name)
{
	if (g_str_equal(instance_linux_name, DEFAULT_INSTANCE_LINUX_NAME))
		return g_strdup(DEFAULT_NAMESPACE);
	return g_build_filename(INSTANCE_NAMESPACE_DIR, instance_linux_name, NULL);
}

netns_visit_t *netns_enter(const char *path, GError **error)
{
	g_autofd int home = open("/proc/thread-self/ns/net", O_RDONLY | O_CLOEXEC);
	g_autofd int target = open(path, O_RDONLY | O_CLOEXEC);

	if (home < 0 || target < 0 || setns(target, CLONE_NEWNET) < 0) {
		fail_errno(error, "cannot enter the network namespace %s", path);
		return NULL;
	}
	netns_visit_t *visit = g_new(netns_visit_t, 1);
	visit->home = g_steal_fd(&home);
	return visit;
}

netns_visit_t *netns_enter_instance(const char *instance_linux_name, GError **error)
{
	g_autofree char *path = netns_path(instance_linux_name);

	return netns_enter(path, error);
}

void netns_leave(netns_visit_t *visit)
{
	/* Going on in the wrong instance would mix tenants. */
	if (setns(visit->home, CLONE_NEWNET) < 0)
		g_error("cannot return to the network namespace: %s", g_strerror(errno));
	close(visit->home);
	g_free(visit);
}

bool netns_stay_in(const char *instance_linux_name, GError **error)
{
	g_autofree netns_visit_t *visit = netns_enter_instance(instance_linux_name, error);

	if (visit)
		close(visit->home);
	return visit;
}
