/* request system reboot, power-off and zeroize. */
#include "appliance/requests/request.h"
#include "appliance/state.h"

static const char *const reboot_command[] = {"runit-init", "6", NULL};
static const char *const power_off_command[] = {"runit-init", "0", NULL};

static bool shut_down(struct request *request, const char *const *command)
{
	answer(request, "request-reboot-results",
	       json_pack("{ss}", "request-reboot-status", "Shutdown NOW!"));
	request->afterwards = command;
	return true;
}

void reboot_afterwards(struct request *request)
{
	shut_down(request, reboot_command);
}

static bool reboot(struct request *request, GError **error G_GNUC_UNUSED)
{
	return shut_down(request, reboot_command);
}

static bool power_off(struct request *request, GError **error G_GNUC_UNUSED)
{
	return shut_down(request, power_off_command);
}

static bool zeroize(struct request *request, GError **error)
{
	return state_condemn(error) && shut_down(request, reboot_command);
}

const struct handler power_handlers[] = {
	{"request-reboot", reboot},
	{"request-power-off", power_off},
	{"request-system-zeroize", zeroize},
	{0},
};
