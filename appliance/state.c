#include "appliance/state.h"

#include "appliance/machine.h"
#include "common/error.h"
#include "common/file.h"
#include "common/paths.h"
#include "common/process.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sqlite3.h>

#define DATABASE "/router/state/config/" DATABASE_NAME
#define HEIR_NAME "heir"
#define HEIR_DIR BOOT_DIR "/heir-data"
#define COPY_DIR HEIR_DIR "/incoming"
/* Renaming takes no space, so even a full disk can be condemned. */
#define CONDEMNED_DIR DATA_DIR "/condemned"

/* A plain copy of the files could catch half a commit. */
static bool copy_database(GError **error)
{
	sqlite3 *database = NULL;

	unlink(COPY_DIR DATABASE);
	unlink(COPY_DIR DATABASE "-wal");
	unlink(COPY_DIR DATABASE "-shm");
	bool copied = sqlite3_open_v2(DATA_DIR DATABASE, &database, SQLITE_OPEN_READONLY, NULL) ==
	                      SQLITE_OK &&
	              sqlite3_busy_timeout(database, 60 * 1000) == SQLITE_OK &&
	              sqlite3_exec(database, "VACUUM INTO '" COPY_DIR DATABASE "'", NULL, NULL,
	                           NULL) == SQLITE_OK;
	if (!copied)
		fail(error, "cannot copy the configuration: %s", sqlite3_errmsg(database));
	sqlite3_close(database);
	return copied && (chown(COPY_DIR DATABASE, MGMTD_UID, MGMTD_GID) == 0 ||
	                  fail_errno(error, "cannot give the configuration to mgmtd"));
}

static bool put_in_place(const char *copy, const char *place, GError **error)
{
	if (renameat2(AT_FDCWD, copy, AT_FDCWD, place, RENAME_EXCHANGE) < 0 &&
	    rename(copy, place) < 0)
		return fail_errno(error, "cannot replace %s", place);
	return true;
}

static bool copy_state(GError **error)
{
	return process_run(ARGV("rm", "-rf", COPY_DIR), error) &&
	       folder_make(COPY_DIR, 0, 0, 0700, error) &&
	       process_run(
		       ARGV("cp", "-a", "--one-file-system", ROUTER_DIR, SETTINGS_DIR, COPY_DIR),
		       error) &&
	       copy_database(error) &&
	       process_run(ARGV("sync", "--file-system", COPY_DIR), error) &&
	       put_in_place(COPY_DIR "/machine", HEIR_DIR "/machine", error) &&
	       put_in_place(COPY_DIR "/router", HEIR_DIR "/router", error) &&
	       process_run(ARGV("rm", "-rf", COPY_DIR), error);
}

static bool erase(const char *folder, GError **error)
{
	g_autofree char *router = g_build_filename(folder, "router", NULL);
	g_autofree char *settings = g_build_filename(folder, "machine", NULL);

	if (!process_run(ARGV("rm", "-rf", router, settings), error))
		return false;
	sync();
	/* Only some disks can discard what was freed. */
	process_run(ARGV("fstrim", folder), NULL);
	return true;
}

static bool is_condemned(void)
{
	return g_file_test(CONDEMNED_DIR, G_FILE_TEST_EXISTS);
}

static bool update_heir(const char *partition, GError **error)
{
	if (!mount_on(partition, HEIR_DIR, "ext4", "noatime", error))
		return false;

	bool updated = is_condemned() ? erase(HEIR_DIR, error) : copy_state(error);
	return process_run(ARGV("umount", HEIR_DIR), updated ? error : NULL) && updated;
}

bool state_move_to(const char *partition, GError **error)
{
	return update_heir(partition, error) &&
	       file_write(BOOT_DIR "/" HEIR_NAME, partition, 0600, error);
}

bool state_condemn(GError **error)
{
	if (!is_condemned() && rename(SETTINGS_DIR, CONDEMNED_DIR) < 0)
		return fail_errno(error, "cannot mark " DATA_DIR " for erasing");
	sync();
	return true;
}

bool state_settle(GError **error)
{
	g_autofree char *heir = attribute_read(BOOT_DIR, HEIR_NAME);

	if (heir && !update_heir(heir, error))
		return false;
	return !is_condemned() ||
	       (erase(DATA_DIR, error) && process_run(ARGV("rm", "-rf", CONDEMNED_DIR), error));
}
