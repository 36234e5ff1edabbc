/* request chassis: the operator's say in what the next boot decides. */
#include "appliance/requests/request.h"
#include "common/error.h"
#include "common/port_name.h"

#define AT_REBOOT "This takes effect at the next reboot."

static bool show_hardware(struct request *request, GError **error)
{
	json_t *hardware = json_load_file(HARDWARE_FILE, 0, NULL);

	return hardware ? channel_send(request->channel, hardware)
	                : fail(error, "cannot read " HARDWARE_FILE);
}

/* A name that is taken is swapped, so that no NIC is left without one. */
static bool rename_port(struct request *request, json_t *settings, json_t *port, GError **error)
{
	const char *old = argument(request, "port"), *new = argument(request, "name");
	json_t *holder = settings_port(settings, new);

	if (!is_data_port_name(new) && !g_str_equal(new, MANAGEMENT_PORT))
		return fail(error, "'%s' is not a port name such as et-1/0/0 or fxp0", new);
	if (holder && holder != port) {
		tell(request, "The NIC %s becomes %s.", json_get_string(holder, "mac"), old);
		json_set_string(holder, "name", old);
	}
	tell(request, "The NIC %s becomes %s.", json_get_string(port, "mac"), new);
	json_set_string(port, "name", new);
	return true;
}

static bool save(struct request *request, const json_t *settings, GError **error)
{
	if (!settings_save(settings, error))
		return false;
	tell(request, AT_REBOOT);
	return true;
}

static bool change_port(struct request *request, GError **error)
{
	const char *binding = argument(request, "binding");
	g_autoptr(json_t) settings = settings_load(error);
	json_t *port = settings_port(settings, argument(request, "port"));

	if (!settings)
		return false;
	if (!port)
		return fail(error, "no NIC is to be named %s at the next boot",
		            argument(request, "port"));
	if (!binding && !argument(request, "name"))
		return fail(error, "give the port a name or a binding");
	if (argument(request, "name") && !rename_port(request, settings, port, error))
		return false;
	if (binding && g_str_equal(json_get_string(port, "name"), MANAGEMENT_PORT))
		return fail(error, "fxp0 always stays with Linux");
	if (binding)
		json_set_string(port, "binding", binding);
	return save(request, settings, error);
}

static bool change_sizes(struct request *request, GError **error)
{
	g_autoptr(json_t) settings = settings_load(error);
	bool changed = false;

	if (!settings)
		return false;
	for (const char *const *size = (const char *[]){"hugepages", "sessions", "workers", NULL};
	     *size; size++)
		if (argument(request, *size)) {
			json_int_t value = g_ascii_strtoll(argument(request, *size), NULL, 10);
			json_object_set_new(settings, *size, json_integer(value));
			changed = true;
		}
	return changed ? save(request, settings, error)
	               : fail(error, "give workers, hugepages or sessions");
}

const struct handler chassis_handlers[] = {
	{"hardware", show_hardware, .only_reads = true},
	{"request-chassis-forwarding", change_sizes},
	{"request-chassis-port", change_port},
	{0},
};
