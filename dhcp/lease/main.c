/* savin-lease: what dhcpcd runs at each event, to keep the unit's lease file true. */
#include "common/file.h"
#include "common/lease_file.h"

#include <stdlib.h>
#include <unistd.h>

static const char *const gains[] = {"BOUND", "RENEW", "REBIND", "REBOOT", NULL};
static const char *const losses[] = {"PREINIT", "EXPIRE", "NAK",      "NOCARRIER", "RELEASE",
                                     "FAIL",    "STOP",   "DEPARTED", NULL};
static const char *const keys[] = {LEASE_ADDRESS,      LEASE_LENGTH, LEASE_GATEWAYS, LEASE_SERVER,
                                   LEASE_NAME_SERVERS, LEASE_DOMAIN, LEASE_SECONDS};

static bool write_lease(const char *path, GError **error)
{
	g_autoptr(GKeyFile) file = g_key_file_new();

	for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
		g_key_file_set_string(file, LEASE_GROUP, keys[i], g_getenv(keys[i]) ?: "");

	g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
	return file_write(path, text, 0644, error);
}

int main(void)
{
	const char *reason = g_getenv("reason"), *link = g_getenv("interface");
	g_autoptr(GError) error = NULL;

	if (!reason || !link) {
		g_printerr("savin-lease is run by dhcpcd, and not by hand\n");
		return EXIT_FAILURE;
	}

	g_autofree char *path = g_build_filename(CLIENT_LEASE_DIR, link, NULL);
	if (g_strv_contains(losses, reason))
		unlink(path);
	if (g_strv_contains(gains, reason) && !write_lease(path, &error)) {
		g_printerr("%s\n", error->message);
		return EXIT_FAILURE;
	}
	return EXIT_SUCCESS;
}
