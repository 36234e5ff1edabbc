/* savin-frr runs FRR's daemons, and is the only program that configures them.
 *
 * So it always knows what they have, and sends them only the difference. When
 * that is in doubt, it ends them; runit starts it again, and it gives new daemons
 * the last configuration that was applied whole. */
#include "common/error.h"
#include "common/unix_socket.h"
#include "routing/frr/vty.h"
#include "routing/supervisor/configure.h"
#include "routing/supervisor/daemons.h"
#include "routing/supervisor/request.h"

#define APPLIED_FILE FRR_RUN_DIR "/applied.conf"

static bool apply(struct stanza **applied, const char *text, GError **error)
{
	g_autoptr(stanza_t) wanted = stanza_parse(text);

	if (!configure_daemons(*applied, wanted, error) ||
	    !g_file_set_contents_full(APPLIED_FILE, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
	                              error))
		return false;
	g_clear_pointer(applied, stanza_free);
	*applied = g_steal_pointer(&wanted);
	return true;
}

static bool restore(struct stanza **applied, GError **error)
{
	g_autofree char *text = NULL;

	return !g_file_get_contents(APPLIED_FILE, &text, NULL, NULL) || apply(applied, text, error);
}

static bool sweep(const char *text, GError **error)
{
	g_autoptr(stanza_t) configuration = stanza_parse(text);

	return forget_old_vrfs(configuration, error);
}

/* Fails only if the daemons must start afresh. */
static bool serve(int listener, struct stanza **applied, GError **error)
{
	int client = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
	if (client < 0)
		return fail_errno(error, "cannot accept a request");

	g_autoptr(channel_t) channel = channel_new(client, FRR_PATIENCE_MS);
	g_autoptr(json_t) request = channel_receive(channel, NULL);
	g_autoptr(GError) refusal = NULL;
	const char *text = json_get_string(request, "configuration");
	bool sound = true;

	if (text && g_strcmp0(json_get_string(request, "request"), "apply") == 0)
		sound = apply(applied, text, error);
	else if (text && g_strcmp0(json_get_string(request, "request"), "sweep") == 0)
		sweep(text, &refusal);
	else
		fail(&refusal, "savin-frr does not know that request");

	/* The caller's next request must wait for the next savin-frr. */
	if (!sound)
		shutdown(listener, SHUT_RDWR);
	channel_finish(channel, refusal ?: *error);
	return sound;
}

int main(void)
{
	g_autoptr(GError) error = NULL;
	struct stanza *applied = NULL;
	int listener = unix_listen(FRR_SUPERVISOR_SOCKET, SOCK_STREAM, MGMTD_GID, 0660, &error);

	if (listener >= 0 && daemons_start(&error) && restore(&applied, &error))
		while (serve(listener, &applied, &error))
			;
	g_printerr("%s\n", error->message);
	daemons_end(EXIT_FAILURE);
}
