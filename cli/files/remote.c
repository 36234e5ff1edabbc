#include "cli/files/remote.h"

#include "cli/files/copy.h"
#include "cli/rpc/problem.h"
#include "cli/rpc/request.h"
#include "cli/terminal/print.h"
#include "common/unix_socket.h"

#include <glib/gstdio.h>

/* ssh gives its proxy command to a shell, so all that a user typed goes by the environment. */
#define PROGRAM_VARIABLE "SAVIN_CLI"
#define SOCKET_VARIABLE "SAVIN_SOCKET"
#define ORIGIN_VARIABLE "SAVIN_ORIGIN"
#define PROXY_COMMAND "\"$" PROGRAM_VARIABLE "\" --" CONNECT_OPTION "='%h %p'"

static const char *const origin_elements[] = {
	"routing-instance", "source", "interface", "inet", "inet6", NULL};

/* Each element's name and text, on lines of their own. */
static char *origin_text(const xmlNode *origin)
{
	GString *text = g_string_new(NULL);

	xml_foreach(element, origin, NULL)
		if (g_strv_contains(origin_elements, (const char *)element->name))
			g_string_append_printf(text, "%s\n%s\n", element->name,
			                       xml_content(element));
	return g_string_free_and_steal(text);
}

bool remote_run(struct shell *shell, const char *program, const xmlNode *origin,
                const char *const *arguments)
{
	g_autofree char *self = g_file_read_link("/proc/self/exe", NULL),
			*text = origin_text(origin);
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

	g_setenv("SHELL", "/bin/sh", true);
	g_setenv(PROGRAM_VARIABLE, self, true);
	g_setenv(SOCKET_VARIABLE, shell->connection.path, true);
	g_setenv(ORIGIN_VARIABLE, text, true);
	g_strv_builder_add_many(builder, program, "-F/dev/null", "-oEscapeChar=none",
	                        "-oProxyUseFdpass=yes", "-oProxyCommand=" PROXY_COMMAND, NULL);
	g_strv_builder_addv(builder, (const char **)arguments);
	g_auto(GStrv) argv = g_strv_builder_end(builder);
	return terminal_run(&shell->terminal, (const char *const *)argv);
}

static bool succeeded(xmlDoc *taken, const GError *error)
{
	g_autoptr(xmlDoc) reply = taken;

	return reply ? problems_print(xmlDocGetRootElement(reply), NULL)
	             : complain("error: %s\n", error->message);
}

bool remote_pass_connection(const char *destination)
{
	struct terminal terminal = {.signal_fd = -1};
	struct connection connection = {g_getenv(SOCKET_VARIABLE) ?: "", &terminal, -1};
	g_auto(GStrv) place = g_strsplit(destination, " ", 2);
	g_auto(GStrv) origin = g_strsplit(g_getenv(ORIGIN_VARIABLE) ?: "", "\n", -1);
	g_autoptr(xmlNode) request = request_new("open-connection", NULL);
	g_autoptr(GError) error = NULL;
	g_autoptr(xmlDoc) hello = connection_open(&connection, 0, &error);

	if (!hello)
		return complain("error: %s\n", error->message);
	request_add(request, "host", place[0]);
	request_add(request, "port", place[0] ? place[1] : NULL);
	for (char **pair = origin; pair[0] && pair[1]; pair += 2)
		request_add(request, pair[0], pair[1]);

	g_autofd int fd = connection_ask_for_fd(&connection, request);
	xmlDoc *reply = connection_await(&connection, &error);
	if (!succeeded(reply, error))
		return false;
	unix_send_fd(STDOUT_FILENO, fd);
	return true;
}

bool remote_transfer(struct shell *shell, const xmlNode *origin, const char *url, bool upload,
                     int file)
{
	g_autoptr(xmlNode) request = request_new("open-transfer", NULL);
	g_autoptr(GError) local = NULL, error = NULL;

	request_add(request, "url", url);
	if (upload)
		request_add(request, "upload", NULL);
	if (xml_child(origin, "routing-instance"))
		request_add(request, "routing-instance", xml_text(origin, "routing-instance"));

	int stream = connection_ask_for_fd(&shell->connection, request);
	bool copied = stream >= 0 && copy_bytes(&shell->terminal, upload ? file : stream,
	                                        upload ? stream : file, &local);
	g_clear_fd(&stream, NULL);
	xmlDoc *reply = connection_await(&shell->connection, &error);
	if (local && !upload)
		complain("error: %s\n", local->message);
	return succeeded(reply, error) && copied;
}
