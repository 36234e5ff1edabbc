/* savin-mgmtd: keeps the configuration, puts it in force, and answers the CLI. */
#include "common/paths.h"
#include "mgmtd/rpc/server.h"
#include "mgmtd/store/spare.h"
#include "schema/op/command.h"

#include <libxml/parser.h>
#include <malloc.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define INITIAL_FILE CONFIG_DIR "/" INITIAL_NAME
#define TICK_US (500 * 1000)
/* How long a head that fails to apply keeps out the operator who could mend it. */
#define PATIENCE_SECONDS 30

static void apply_at_start(struct committer *committer)
{
	gint64 give_up = instant_now().uptime + PATIENCE_SECONDS;

	while (!committer_tick(committer, instant_now())) {
		if (instant_now().uptime >= give_up) {
			g_message("letting operators in, though the configuration is not in force");
			return;
		}
		g_usleep(TICK_US);
	}
}

static bool start(struct server *server, GError **error)
{
	server->store = store_open_or_recover(CONFIG_DIR "/" DATABASE_NAME, error);
	if (!server->store)
		return false;
	server->committer = committer_new(server->store, router_backends, INITIAL_FILE, error);
	if (!server->committer)
		return false;
	/* It may hold passwords in clear. */
	unlink(INITIAL_FILE);
	server->archiver = archiver_start(server->committer);
	apply_at_start(server->committer);
	server->workspace = workspace_new(server->committer);
	server->commands = commands_load();
	return server_start(server, MGMTD_SOCKET, error);
}

int main(void)
{
	g_autoptr(GError) error = NULL;
	struct server server = {0};

	/* The database holds secrets. */
	umask(0027);
	signal(SIGPIPE, SIG_IGN);
	xmlInitParser();
	/* Without fast bins a freed tree coalesces, so the next one lies in order in
	 * memory. That nearly halves the time of a large commit. */
	mallopt(M_MXFAST, 0);
	if (!start(&server, &error)) {
		g_message("%s", error->message);
		return EXIT_FAILURE;
	}
	g_message("ready");

	/* Being killed is safe at any moment, so there is no shutdown. */
	for (;;) {
		g_usleep(TICK_US);
		committer_tick(server.committer, instant_now());
	}
}
