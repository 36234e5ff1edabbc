#include "common/process.h"

#include "common/error.h"

#include <fcntl.h>
#include <glib/gstdio.h>

static void redirect(void *context)
{
	const int *fds = context;

	dup2(fds[STDIN_FILENO], STDIN_FILENO);
	dup2(fds[STDOUT_FILENO], STDOUT_FILENO);
}

static bool run(const char *const *argv, int *fds, char **output, GError **error)
{
	g_autofree char *complaint = NULL;
	int status;

	if (!g_spawn_sync(NULL, (char **)argv, NULL,
	                  G_SPAWN_SEARCH_PATH | (output ? 0 : G_SPAWN_STDOUT_TO_DEV_NULL),
	                  fds ? redirect : NULL, fds, output, &complaint, &status, error))
		return false;
	return status == 0 || fail(error, "%s failed: %s", argv[0], g_strstrip(complaint));
}

bool process_run(const char *const *argv, GError **error)
{
	return run(argv, NULL, NULL, error);
}

char *process_output(const char *const *argv, GError **error)
{
	g_autofree char *output = NULL;

	return run(argv, NULL, &output, error) ? g_steal_pointer(&output) : NULL;
}

bool process_run_between(const char *const *argv, const char *input, const char *output,
                         GError **error)
{
	g_autofd int from = open(input, O_RDONLY | O_CLOEXEC);
	g_autofd int to = open(output, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);

	if (from < 0 || to < 0)
		return fail_errno(error, "cannot open %s or %s", input, output);
	return run(argv, (int[]){from, to}, NULL, error);
}
