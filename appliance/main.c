/* savin-appliance: what the image's boot scripts run around the router. */
#include "appliance/boot/prepare.h"
#include "appliance/requests/request.h"
#include "appliance/state.h"

#include <locale.h>
#include <signal.h>

static const struct {
	const char *name;
	bool (*run)(GError **error);
} steps[] = {
	{"prepare", prepare_machine},
	{"serve", serve_requests},
	{"settle", state_settle},
};

int main(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	g_autofree char *image = kernel_argument("savin.image");

	setlocale(LC_CTYPE, "C.UTF-8");
	signal(SIGPIPE, SIG_IGN);
	/* Anywhere else, it would take a host's NICs away. */
	for (size_t i = 0; image && argc == 2 && i < G_N_ELEMENTS(steps); i++)
		if (g_str_equal(argv[1], steps[i].name)) {
			if (steps[i].run(&error))
				return EXIT_SUCCESS;
			g_printerr("%s\n", error->message);
			return EXIT_FAILURE;
		}
	g_printerr("Usage, on the Savin image only: savin-appliance prepare | serve | settle\n");
	return 2;
}
