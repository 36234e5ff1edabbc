/* Login accounts, in the router's private /etc. */
#include "common/accounts.h"

#include "common/file.h"
#include "common/process.h"
#include "mgmtd/priv/priv.h"

#include <sys/stat.h>

static bool write_keys(const json_t *user, GError **error)
{
	g_autofree char *path =
		g_build_filename(AUTHORIZED_KEYS_DIR, json_get_string(user, "name"), NULL);
	g_autoptr(GString) text = g_string_new(NULL);
	const json_t *key;
	size_t i;

	json_array_foreach(json_object_get(user, "keys"), i, key)
		g_string_append_printf(text, "%s\n", json_string_value(key));
	return file_write(path, text->str, 0644, error);
}

/* A login works without a home, so a full disk is no failure here. */
static void make_home(const char *home, uid_t uid)
{
	g_autofree char *owner = g_strdup_printf("%u", uid);
	struct stat status;

	if (stat(home, &status) < 0)
		folder_make(home, uid, uid ? USERS_GID : 0, 0700, NULL);
	else if (status.st_uid != uid)
		process_run(ARGV("chown", "-hR", owner, home), NULL);
}

bool accounts_apply(const json_t *users, GError **error)
{
	g_autoptr(GString) passwd = g_string_new(SYSTEM_ACCOUNTS);
	g_autoptr(GString) shadow = g_string_new(NULL);
	g_autoptr(GString) group =
		g_string_new(SYSTEM_GROUPS TRUSTED_GROUP ":x:" G_STRINGIFY(TRUSTED_GID) ":root");
	const json_t *user;
	size_t i;

	json_array_foreach(users, i, user) {
		const char *name = json_get_string(user, "name");
		uid_t uid = json_get_integer(user, "uid");
		g_autofree char *home = g_build_filename(HOME_DIR, name, NULL);

		if (uid != 0)
			g_string_append_printf(passwd, "%s:x:%u:%u:%s:%s:%s\n", name, uid,
			                       USERS_GID, json_get_string(user, "full_name"), home,
			                       CLI_PROGRAM);
		g_string_append_printf(shadow, "%s:%s:::::::\n", name,
		                       json_get_string(user, "password"));
		if (uid != 0 && json_get_bool(user, "trusted"))
			g_string_append_printf(group, ",%s", name);
		make_home(home, uid);
		if (!write_keys(user, error))
			return false;
	}
	g_string_append_c(group, '\n');
	return file_write("/etc/group", group->str, 0644, error) &&
	       file_write("/etc/shadow", shadow->str, 0600, error) &&
	       file_write("/etc/passwd", passwd->str, 0644, error);
}
