#include "mgmtd/gate/connections.h"

#include <glib.h>
#include <netinet/tcp.h>

static unsigned count_in(const char *table, unsigned port)
{
	/* Each row starts with its number, the local and remote ends, and the state. */
	g_autofree char *pattern =
		g_strdup_printf("^ *\\d+: \\w+:%04X \\S+ %02X ", port, TCP_ESTABLISHED);
	g_autoptr(GRegex) row = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	g_autofree char *text = NULL;
	unsigned count = 0;

	if (!g_file_get_contents(table, &text, NULL, NULL))
		return 0;
	for (g_regex_match(row, text, 0, &match); g_match_info_matches(match);
	     g_match_info_next(match, NULL))
		count++;
	return count;
}

unsigned connections_to(unsigned port)
{
	return count_in("/proc/self/net/tcp", port) + count_in("/proc/self/net/tcp6", port);
}
