#include "common/service.h"

#include "common/error.h"
#include "common/file.h"
#include "common/paths.h"
#include "common/process.h"

#include <signal.h>
#include <stdio.h>

static bool write_run_script(const char *folder, const char *const *argv, GError **error)
{
	g_autofree char *path = g_build_filename(folder, "run", NULL);
	g_autoptr(GString) script = g_string_new("#!/bin/sh\nexec");

	for (; *argv; argv++) {
		g_autofree char *quoted = g_shell_quote(*argv);
		g_string_append_printf(script, " %s", quoted);
	}
	g_string_append(script, " 2>&1\n");
	return folder_make(folder, 0, 0, 0755, error) && file_write(path, script->str, 0755, error);
}

bool service_exists(const char *name)
{
	g_autofree char *folder = g_build_filename(SERVICE_DIR, name, NULL);

	return g_file_test(folder, G_FILE_TEST_EXISTS);
}

bool service_add(const char *name, const char *const *argv, GError **error)
{
	g_autofree char *folder = g_build_filename(SERVICE_DIR, name, NULL);
	/* runit skips a name with a leading dot, so it never sees half a service. */
	g_autofree char *draft = g_strconcat(SERVICE_DIR "/.", name, NULL);
	g_autofree char *logger = g_build_filename(draft, "log", NULL);
	g_autofree char *logs = g_build_filename(LOG_DIR, name, NULL);
	g_autofree char *log_limits = g_build_filename(logs, "config", NULL);

	if (service_exists(name))
		return true;
	if (!folder_make(logs, 0, 0, 0700, error) || !write_run_script(draft, argv, error) ||
	    !write_run_script(logger, ARGV("svlogd", "-tt", logs), error))
		return false;
	/* A full disk must not keep a daemon from starting; svlogd has limits of its own. */
	file_write(log_limits, "s500000\nn3\nN1\n", 0600, NULL);
	return rename(draft, folder) == 0 || fail_errno(error, "cannot add the service %s", name);
}

void services_rescan(void)
{
	kill(1, SIGALRM);
}

bool service_remove(const char *name, GError **error)
{
	g_autofree char *folder = g_build_filename(SERVICE_DIR, name, NULL);

	if (!service_exists(name))
		return true;
	/* This fails only for a service that runit has yet to start. */
	process_run(ARGV("sv", "force-stop", folder), NULL);
	return process_run(ARGV("rm", "-rf", folder), error);
}

void service_reload(const char *name)
{
	g_autofree char *folder = g_build_filename(SERVICE_DIR, name, NULL);

	process_run(ARGV("sv", "hup", folder), NULL);
}
