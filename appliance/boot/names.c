/* Which NIC is which port. A wrong guess would put a cable in another zone, so a
 * name that was ever given goes only to the same card, or to its replacement. */
#include "appliance/boot/nics.h"
#include "common/array.h"
#include "common/port_name.h"

static bool is_claimed(const GPtrArray *nics, const json_t *port)
{
	array_foreach(struct nic, nic, nics)
		if (nic->port == port)
			return true;
	return false;
}

static void claim_port(const GPtrArray *nics, struct nic *nic, const json_t *settings,
                       const char *member, const char *value)
{
	json_t *port;
	size_t i;

	json_array_foreach(json_object_get(settings, "ports"), i, port)
		if (!nic->port && g_strcmp0(json_get_string(port, member), value) == 0 &&
		    !is_claimed(nics, port))
			nic->port = port;
}

static json_t *add_port(json_t *settings)
{
	json_t *ports = json_object_get(settings, "ports");
	g_autofree char *name = g_strdup(json_array_size(ports) ? "ge-0/0/0" : MANAGEMENT_PORT);

	for (unsigned number = 1; settings_port(settings, name); number++) {
		g_free(name);
		name = g_strdup_printf("ge-0/0/%u", number);
	}
	json_array_append_new(ports, json_pack("{ss}", "name", name));
	return json_array_get(ports, json_array_size(ports) - 1);
}

static GStrv note_presence(const GPtrArray *nics, json_t *settings)
{
	g_autoptr(GStrvBuilder) lost = g_strv_builder_new();
	json_t *port;
	size_t i;

	json_array_foreach(json_object_get(settings, "ports"), i, port) {
		bool present = is_claimed(nics, port);
		if (!present && json_get_bool(port, "present"))
			g_strv_builder_add(lost, json_get_string(port, "name"));
		json_object_set_new(port, "present", json_boolean(present));
	}
	return g_strv_builder_end(lost);
}

GStrv nics_name(const GPtrArray *nics, json_t *settings)
{
	array_foreach(struct nic, nic, nics)
		claim_port(nics, nic, settings, "mac", nic->mac);
	array_foreach(struct nic, nic, nics)
		claim_port(nics, nic, settings, "address", nic->address);
	array_foreach(struct nic, nic, nics) {
		nic->port = nic->port ?: add_port(settings);
		json_set_string(nic->port, "mac", nic->mac);
		json_set_string(nic->port, "address", nic->address);
	}
	return note_presence(nics, settings);
}
