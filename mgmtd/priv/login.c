/* What every login passes through, on the console and over SSH: the banner and savin-gate. */
#include "common/accounts.h"
#include "common/file.h"
#include "mgmtd/login/failures.h"
#include "mgmtd/priv/priv.h"

#define GATE "pam_exec.so quiet " PROGRAM_DIR "/savin-gate"

// clang-format off
#define PAM_STACK(unix_options) \
	"auth [success=1 default=ignore] pam_unix.so" unix_options "\n" \
	"auth [ignore=ignore default=die] " GATE " wrong\n" \
	"auth requisite " GATE " right\n" \
	"auth required pam_permit.so\n" \
	"account required " GATE " admit\n" \
	"session required pam_permit.so\n"
// clang-format on

static bool write_banners(const char *message, GError **error)
{
	g_autoptr(GString) banner = g_string_new(message);

	if (banner->len && !g_str_has_suffix(banner->str, "\n"))
		g_string_append_c(banner, '\n');
	if (!file_write(LOGIN_BANNER, banner->str, 0644, error))
		return false;
	/* agetty takes a backslash for the start of a code. */
	g_string_replace(banner, "\\", "\\\\", 0);
	g_string_prepend(banner, "\nSavin " SAVIN_VERSION " (\\l)\n\n");
	return file_write("/etc/issue", banner->str, 0644, error);
}

bool login_apply(const json_t *login, GError **error)
{
	g_autofree char *policy = json_dumps(login, JSON_COMPACT);
	g_autofree char *limits = g_strdup_printf("LOGIN_RETRIES %lld\nLOGIN_TIMEOUT %lld\n",
	                                          json_get_integer(login, "tries") ?: 3,
	                                          json_get_integer(login, "maximum_seconds"));

	return write_banners(json_get_string(login, "message"), error) &&
	       file_write(LOGIN_POLICY, policy, 0644, error) &&
	       file_write("/etc/login.defs", limits, 0644, error) &&
	       file_write("/etc/pam.d/login", PAM_STACK(" nullok"), 0644, error) &&
	       file_write("/etc/pam.d/sshd", PAM_STACK(""), 0644, error);
}
