#include "routing/backend.h"

#include "routing/compile/compile.h"
#include "routing/frr/vty.h"
#include "routing/supervisor/request.h"

GBytes *routing_prepare(const struct node *config, const struct network *network,
                        struct report *report)
{
	g_autoptr(stanza_t) frr = compile_routing(config, network, report);
	char *text = stanza_text(frr);

	return g_bytes_new_take(text, strlen(text));
}

static bool note_restart(json_t *row G_GNUC_UNUSED, void *restarting)
{
	return *(bool *)restarting = true;
}

static bool ask_supervisor(const char *request, GBytes *input, GError **error)
{
	size_t size;
	const char *text = g_bytes_get_data(input, &size);
	bool restarting;

	do {
		restarting = false;
		if (!channel_ask(
			    FRR_SUPERVISOR_SOCKET, FRR_PATIENCE_MS,
			    json_pack("{ssss%}", "request", request, "configuration", text, size),
			    note_restart, &restarting, error))
			return false;
	} while (restarting);
	return true;
}

bool routing_apply(GBytes *input, GError **error)
{
	return ask_supervisor("apply", input, error);
}

bool routing_sweep(GBytes *input, GError **error)
{
	return ask_supervisor("sweep", input, error);
}
