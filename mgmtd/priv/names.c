/* The resolver's files, and looking up a name for mgmtd or logd. */
#include "common/file.h"
#include "common/ip.h"
#include "common/netns.h"
#include "common/privilege.h"
#include "mgmtd/priv/priv.h"

#include <netdb.h>

/* The Linux name of the instance that holds the name servers. */
#define RESOLVER_INSTANCE "/etc/resolv.instance"

static void append_each(GString *text, const char *format, const json_t *values)
{
	for (size_t i = 0; i < json_array_size(values); i++)
		g_string_append_printf(text, format, json_string_value(json_array_get(values, i)));
}

bool names_apply(const json_t *names, const char *host_name, GError **error)
{
	g_autoptr(GString) resolver = g_string_new("options timeout:2\nsearch");
	g_autoptr(GString) hosts = g_string_new(NULL);
	const json_t *host;
	size_t i;

	append_each(resolver, " %s", json_object_get(names, "search"));
	append_each(resolver, "\nnameserver %s", json_object_get(names, "servers"));
	g_string_append_c(resolver, '\n');
	json_array_foreach(json_object_get(names, "hosts"), i, host) {
		g_string_append(hosts, json_get_string(host, "address"));
		append_each(hosts, " %s", json_object_get(host, "names"));
		g_string_append_c(hosts, '\n');
	}
	/* login and PAM look up the router's own name, and must not wait on a server for it. */
	g_string_append_printf(hosts, "127.0.0.1 localhost %s\n::1 localhost\n", host_name);
	return file_write("/etc/hosts", hosts->str, 0644, error) &&
	       file_write("/etc/resolv.conf", resolver->str, 0644, error) &&
	       file_write(RESOLVER_INSTANCE, json_get_string(names, "instance"), 0644, error);
}

static bool send_address(struct channel *channel, const struct addrinfo *found)
{
	const struct addrinfo *chosen = found;

	for (; found && chosen->ai_family != AF_INET; found = found->ai_next)
		if (found->ai_family == AF_INET)
			chosen = found;
	return channel_send(channel,
	                    json_pack("{ss}", "address",
	                              socket_address_text((const void *)chosen->ai_addr).text));
}

bool resolve_errand(struct channel *channel, const json_t *request, GError **error)
{
	const char *host = json_get_string(request, "host");
	struct addrinfo hints = {.ai_family = json_get_integer(request, "family")}, *found;
	g_autofree char *instance = NULL;

	if (!g_file_get_contents(RESOLVER_INSTANCE, &instance, NULL, error) ||
	    !netns_stay_in(instance, error) || !become_nobody(error))
		return false;

	int code = getaddrinfo(host, NULL, &hints, &found);
	if (code)
		return fail(error, "cannot resolve '%s': %s", host,
		            code == EAI_AGAIN
		                    ? "no name server answers; see [edit system name-server]"
		                    : gai_strerror(code));
	bool sent = send_address(channel, found);
	freeaddrinfo(found);
	return sent;
}
