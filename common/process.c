#include "common/process.h"

#include "common/error.h"

bool process_run(const char *const *argv, GError **error)
{
	g_autofree char *complaint = NULL;
	int status;

	if (!g_spawn_sync(NULL, (char **)argv, NULL,
	                  G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL,
	                  &complaint, &status, error))
		return false;
	return status == 0 || fail(error, "%s failed: %s", argv[0], g_strstrip(complaint));
}
