#include "mgmtd/archive/transfer.h"

#include "common/error.h"

#define PATIENCE_SECONDS "300"

bool transfer(const char *path, const struct site *site, GError **error)
{
	g_autofree char *name = g_path_get_basename(path);
	g_autofree char *port = g_strdup_printf("-oPort=%d", site->port);
	g_autofree char *user = g_strconcat("-oUser=", site->user, NULL);
	/* A server's key is the same on any port. */
	g_autofree char *alias = g_strconcat("-oHostKeyAlias=", site->host, NULL);
	g_autofree char *target =
		g_strdup_printf("[%s]:%s/%s", site->host, *site->folder ? site->folder : ".", name);
	g_autofree char *password = g_strconcat(PASSWORD_VARIABLE "=", site->password, NULL);
	const char *known_hosts = "-oUserKnownHostsFile=" KNOWN_HOSTS_FILE;
	const char *askpass = "SSH_ASKPASS=" PROGRAM_DIR "/savin-askpass";
	/* scp speaks SFTP, so no shell at either end sees the folder's name. */
	// clang-format off
	const char *argv[] = {
		"/usr/bin/timeout", PATIENCE_SECONDS, "scp", "-F/dev/null", "-oConnectTimeout=20",
		"-oStrictHostKeyChecking=yes", "-oNumberOfPasswordPrompts=1", "-oLogLevel=ERROR",
		known_hosts, alias, port, user, "--", path, target, NULL};
	// clang-format on
	const char *environment[] = {"PATH=/usr/bin", "SSH_ASKPASS_REQUIRE=force", askpass,
	                             password, NULL};
	g_autofree char *complaint = NULL;
	int status;

	if (!g_spawn_sync(NULL, (char **)argv, (char **)environment, G_SPAWN_STDOUT_TO_DEV_NULL,
	                  NULL, NULL, NULL, &complaint, &status, error))
		return false;
	return status == 0 || fail(error, "%s: %s", site->host,
	                           *g_strstrip(complaint) ? g_strdelimit(complaint, "\r\n", ' ')
	                                                  : "it took too long");
}
