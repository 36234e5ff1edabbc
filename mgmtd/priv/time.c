/* The time zone, and chronyd, which runs in the instance of its servers. */
#include "common/accounts.h"
#include "common/error.h"
#include "common/file.h"
#include "common/process.h"
#include "common/service.h"
#include "common/time_zone.h"
#include "mgmtd/priv/priv.h"

#include <stdio.h>

#define CHRONY_CONFIG "/etc/chrony.conf"
#define CHRONY_KEYS "/etc/chrony.keys"
#define CHRONY_RUN_DIR "/run/chrony"
#define CHRONY_SOCKET CHRONY_RUN_DIR "/chronyd.sock"
#define CHRONY_STATE_DIR STATE_DIR "/ntp"

bool time_zone_apply(const char *zone, GError **error)
{
	g_autofree char *target = g_build_filename(ZONEINFO_DIR, zone, NULL);
	const char *draft = "/etc/localtime.new";

	unlink(draft);
	return (symlink(target, draft) == 0 && rename(draft, "/etc/localtime") == 0) ||
	       fail_errno(error, "cannot set the time zone");
}

static void append_source(GString *text, const json_t *source)
{
	g_string_append_printf(text, json_get_bool(source, "peer") ? "peer %s" : "server %s iburst",
	                       json_get_string(source, "host"));
	if (json_get_integer(source, "key"))
		g_string_append_printf(text, " key %lld", json_get_integer(source, "key"));
	if (json_get_integer(source, "version"))
		g_string_append_printf(text, " version %lld", json_get_integer(source, "version"));
	g_string_append(text, json_get_bool(source, "prefer") ? " prefer\n" : "\n");
}

static bool write_files(const json_t *ntp, bool sets_clock, bool *changed, GError **error)
{
	g_autoptr(GString) keys = g_string_new(NULL);
	g_autoptr(GString) text = g_string_new("user " NTP_USER "\n"
	                                       "keyfile " CHRONY_KEYS "\n"
	                                       "driftfile " CHRONY_STATE_DIR "/drift\n"
	                                       "pidfile " CHRONY_RUN_DIR "/chronyd.pid\n"
	                                       "bindcmdaddress " CHRONY_SOCKET "\n"
	                                       "cmdport 0\n"
	                                       "allow all\n"
	                                       "noclientlog\n");
	const json_t *item;
	size_t i;

	/* So that a move to another instance counts as a change. */
	g_string_append_printf(text, "# in %s\n", json_get_string(ntp, "instance"));
	if (sets_clock)
		g_string_append(text, "makestep 1 3\nrtcsync\n");
	if (json_get_bool(ntp, "local"))
		g_string_append(text, "local stratum 10\n");
	json_array_foreach(json_object_get(ntp, "sources"), i, item)
		append_source(text, item);
	json_array_foreach(json_object_get(ntp, "addresses"), i, item)
		g_string_append_printf(text, "bindacqaddress %s\n", json_string_value(item));
	json_array_foreach(json_object_get(ntp, "keys"), i, item)
		g_string_append_printf(keys, "%s %s HEX:%s\n", json_get_string(item, "number"),
		                       json_get_string(item, "hash"), json_get_string(item, "hex"));
	return file_update(CHRONY_KEYS, keys->str, 0400, changed, error) &&
	       (chown(CHRONY_KEYS, NTP_UID, NOBODY) == 0 ||
	        fail_errno(error, "cannot hand over the NTP keys")) &&
	       file_update(CHRONY_CONFIG, text->str, 0644, changed, error);
}

static bool apply_relay(const char *home, const json_t *instances, GError **error)
{
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
	const json_t *instance;
	size_t i;

	g_strv_builder_add(builder, PROGRAM_DIR "/savin-ntp-relay");
	json_array_foreach(instances, i, instance)
		if (json_array_size(json_object_get(instance, "links")) &&
		    !g_str_equal(json_get_string(instance, "name"), home))
			g_strv_builder_add(builder, json_get_string(instance, "name"));

	g_auto(GStrv) argv = g_strv_builder_end(builder);
	return argv[1] ? service_add_in(home, "ntp-relay", (const char *const *)argv, error)
	               : service_remove("ntp-relay", error);
}

bool ntp_apply(const json_t *ntp, const json_t *instances, GError **error)
{
	const char *instance = json_get_string(ntp, "instance");
	bool sets_clock = g_file_test(CLOCK_IS_OURS, G_FILE_TEST_EXISTS), changed = false;

	if (ntp && !write_files(ntp, sets_clock, &changed, error))
		return false;
	/* One of the two may hold the port that the other is about to need. */
	if ((!ntp || changed) &&
	    !(service_remove("ntp-relay", error) && service_remove("chronyd", error)))
		return false;
	if (!ntp)
		return true;
	/* Only the drift is kept there, so a full disk is no failure. */
	folder_make(CHRONY_STATE_DIR, NTP_UID, NOBODY, 0700, NULL);
	return folder_make(CHRONY_RUN_DIR, NTP_UID, NOBODY, 0700, error) &&
	       service_add_in(instance, "chronyd",
	                      ARGV("chronyd", "-d", "-f", CHRONY_CONFIG, sets_clock ? NULL : "-x"),
	                      error) &&
	       apply_relay(instance, instances, error);
}

/* Each row holds the fields of one line of chronyc's report. */
bool ntp_errand(struct channel *channel, const json_t *request, GError **error)
{
	const char *report = json_get_bool(request, "sources") ? "sources" : "tracking";
	g_autofree char *text =
		process_output(ARGV("chronyc", "-n", "-c", "-h", CHRONY_SOCKET, report), error);
	g_auto(GStrv) lines = g_strsplit(text ? g_strchomp(text) : "", "\n", -1);

	for (char **line = lines; *line; line++)
		channel_send(channel, json_pack("{ss}", "fields", *line));
	return text;
}
