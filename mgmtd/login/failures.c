#include "mgmtd/login/failures.h"

#include "common/paths.h"

gint64 failures_now(void)
{
	return g_get_monotonic_time() / G_TIME_SPAN_SECOND;
}

static char *path_of(const char *user)
{
	return g_build_filename(FAILED_LOGINS_DIR, user, NULL);
}

struct failures failures_of(const char *user)
{
	g_autofree char *path = path_of(user), *bytes = NULL;
	struct failures failures = {0};
	size_t size;

	if (g_file_get_contents(path, &bytes, &size, NULL) && size == sizeof failures)
		memcpy(&failures, bytes, size);
	return failures;
}

void failures_store(const char *user, const struct failures *failures)
{
	g_autofree char *path = path_of(user);

	g_file_set_contents_full(path, (const char *)failures, sizeof *failures,
	                         G_FILE_SET_CONTENTS_CONSISTENT, 0644, NULL);
}

void failures_clear(const char *user)
{
	g_autofree char *path = path_of(user);

	unlink(path);
}
