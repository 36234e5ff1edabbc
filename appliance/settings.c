#include "appliance/settings.h"

#include "appliance/machine.h"
#include "common/error.h"
#include "common/file.h"

#define SETTINGS_FILE SETTINGS_DIR "/settings.json"

json_t *settings_new(void)
{
	return json_pack("{s[] s{}}", "ports", "keys");
}

json_t *settings_load(GError **error)
{
	if (!g_file_test(SETTINGS_FILE, G_FILE_TEST_EXISTS))
		return settings_new();

	json_error_t problem;
	json_t *settings = json_load_file(SETTINGS_FILE, 0, &problem);
	if (!settings)
		fail(error, SETTINGS_FILE " is damaged: %s", problem.text);
	return settings;
}

bool settings_save(const json_t *settings, GError **error)
{
	g_autofree char *text = json_dumps(settings, JSON_INDENT(1));

	return folder_make(SETTINGS_DIR, 0, 0, 0700, error) &&
	       g_file_set_contents_full(
		       SETTINGS_FILE, text, -1,
		       G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error);
}

json_t *settings_port(const json_t *settings, const char *name)
{
	json_t *port;
	size_t i;

	json_array_foreach(json_object_get(settings, "ports"), i, port)
		if (g_strcmp0(json_get_string(port, "name"), name) == 0)
			return port;
	return NULL;
}
