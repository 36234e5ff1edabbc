#include "logging/client/rotation.h"

#include "common/error.h"
#include "common/file.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>

/* NAME becomes NAME.0, that becomes NAME.1, and so on. */
static void rotate(const char *path, int files)
{
	for (int age = files - 1; age >= 0; age--) {
		g_autofree char *older = g_strdup_printf("%s.%d", path, age);
		g_autofree char *newer =
			age ? g_strdup_printf("%s.%d", path, age - 1) : g_strdup(path);
		g_rename(newer, older);
	}
}

bool rotation_write_line(struct rotation *log, const char *line, GError **error)
{
	g_autofree char *folder = g_path_get_dirname(log->path);
	struct stat status;

	if (disk_is_nearly_full(folder))
		return fail(error, "%s: the disk is nearly full", log->path);
	if (log->fd >= 0 && fstat(log->fd, &status) == 0 && !status.st_nlink)
		g_clear_fd(&log->fd, NULL);
	if (log->fd < 0)
		log->fd = open(log->path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0660);
	if (log->fd < 0 || dprintf(log->fd, "%s\n", line) < 0)
		return fail_errno(error, "cannot write %s", log->path);
	if (lseek(log->fd, 0, SEEK_CUR) >= log->size) {
		g_clear_fd(&log->fd, NULL);
		rotate(log->path, log->files);
	}
	return true;
}

void rotation_clear(struct rotation *log)
{
	g_clear_fd(&log->fd, NULL);
	g_free(log->path);
}
