#include "cli/files/reach.h"

#include "common/accounts.h"
#include "common/error.h"
#include "common/file.h"

#include <grp.h>
#include <pwd.h>
#include <signal.h>
#include <sys/resource.h>

/* Less than the room that is kept for commits. */
#define LARGEST_FILE (16 << 20)

/* The files are read each time, so a change of class reaches an open session. */
bool user_is_trusted(void)
{
	if (getuid() == 0 || !g_file_test(CLI_PROGRAM, G_FILE_TEST_EXISTS))
		return true;

	const struct passwd *user = getpwuid(getuid());
	const struct group *group = getgrnam(TRUSTED_GROUP);
	return user && group && g_strv_contains((const char *const *)group->gr_mem, user->pw_name);
}

static bool is_at_home(const char *path)
{
	const struct passwd *user = getpwuid(getuid());
	g_autofree char *folder = g_path_get_dirname(path);
	bool absent = !g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
	g_autofree char *real = realpath(absent ? folder : path, NULL);

	return user && real && g_str_has_prefix(real, user->pw_dir) &&
	       strchr("/", real[strlen(user->pw_dir)]);
}

bool may_read_file(const char *path, GError **error)
{
	return user_is_trusted() || is_at_home(path) ||
	       fail(error,
	            "permission denied: your login class may use only the files in your home");
}

bool may_write_file(const char *path, GError **error)
{
	if (user_is_trusted())
		return true;
	if (!may_read_file(path, error))
		return false;
	signal(SIGXFSZ, SIG_IGN);
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){LARGEST_FILE, RLIM_INFINITY});
	return !disk_is_nearly_full(HOME_DIR) ||
	       fail(error, "cannot write '%s': the disk is nearly full", path);
}
