#include "common/file.h"

#include "common/error.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/statvfs.h>

#define RESERVED_DISK (64 << 20)

bool file_write(const char *path, const char *text, mode_t mode, GError **error)
{
	return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, mode,
	                                error);
}

bool file_update(const char *path, const char *text, mode_t mode, bool *changed, GError **error)
{
	g_autofree char *old = NULL;

	if (g_file_get_contents(path, &old, NULL, NULL) && g_str_equal(old, text))
		return true;
	*changed = true;
	return file_write(path, text, mode, error);
}

bool folder_make(const char *path, uid_t owner, gid_t group, mode_t mode, GError **error)
{
	if (g_mkdir_with_parents(path, 0755) < 0 || chown(path, owner, group) < 0 ||
	    chmod(path, mode) < 0)
		return fail_errno(error, "cannot make the folder %s", path);
	return true;
}

bool disk_is_nearly_full(const char *path)
{
	struct statvfs disk;

	return statvfs(path, &disk) == 0 &&
	       disk.f_bavail < MIN(RESERVED_DISK / disk.f_frsize, disk.f_blocks / 4);
}

bool network_sysctl_set(const char *name, const char *value, GError **error)
{
	g_autofree char *path = g_build_filename("/proc/sys/net", name, NULL);
	g_autofd int fd = open(path, O_WRONLY | O_CLOEXEC);

	if (fd < 0 || write(fd, value, strlen(value)) < 0)
		return fail_errno(error, "cannot set %s", path);
	return true;
}
