#include "logging/sinks.h"

#include "logging/protocol.h"
#include "schema/model/findings.h"

#include <syslog.h>

#define MEGABYTE (1 << 20)
#define DEFAULT_FILES 10
#define SYSLOG_PORT 514

static int severity_of(const char *word)
{
	static const char *const words[] = {
		[LOG_EMERG] = "emergency", [LOG_ALERT] = "alert",     [LOG_CRIT] = "critical",
		[LOG_ERR] = "error",       [LOG_WARNING] = "warning", [LOG_NOTICE] = "notice",
		[LOG_INFO] = "info",       [LOG_DEBUG] = "debug",
	};

	for (int severity = LOG_EMERG; severity <= LOG_DEBUG; severity++)
		if (g_str_equal(word, words[severity]))
			return severity;
	return g_str_equal(word, "any") ? LOG_DEBUG : -1;
}

/* The inner statement wins, and both count as read. */
static const struct node *inner_or_outer(const struct node *inner, const struct node *outer,
                                         const char *path)
{
	const struct node *inherited = node_get(outer, path);

	return node_get(inner, path) ?: inherited;
}

static const char *value_or(const struct node *leaf, const char *absent)
{
	return leaf ? node_value(leaf) : absent;
}

static void add_file(const struct sinks *sinks, json_t *sink, const struct node *name,
                     uint64_t size, unsigned files)
{
	if (!is_log_file_name(node_value(name)))
		report_error(sinks->report, name,
		             "a log's name holds only letters, digits, '.', '_', '+' and '-'");
	json_object_update_new(sink, json_pack("{ss sI si}", "file", node_value(name), "size",
	                                       (json_int_t)size, "files", files));
	json_array_append(sinks->array, sink);
}

struct server {
	const struct node *address, *instance;
	unsigned port;
	const struct node *source; /* an address or a unit */
};

static const struct network_instance *read_origin(const struct sinks *sinks,
                                                  const struct server *server, int family,
                                                  struct ip_prefix *source)
{
	const struct network_instance *instance = sinks->network->instances->pdata[0];

	if (server->source && !ip_parse(node_value(server->source), source)) {
		const struct network_unit *unit =
			network_unit(sinks->network, node_value(server->source));
		if (unit && unit_address(unit, family)) {
			*source = *unit_address(unit, family);
			instance = unit->instance;
		} else {
			report_error(sinks->report, server->source,
			             "this unit has no address from which to reach %s",
			             node_value(server->address));
		}
	}
	if (server->instance && !g_str_equal(node_value(server->instance), "default") &&
	    !(instance = network_instance(sinks->network, node_value(server->instance))))
		report_error(sinks->report, server->instance,
		             "'%s' is not defined; add it under [edit routing-instances]",
		             node_value(server->instance));
	return instance;
}

static void add_server(const struct sinks *sinks, json_t *sink, const struct server *server)
{
	struct ip_prefix address, source = {0};

	if (!server->address)
		return;
	if (strchr(node_value(server->address), '/') ||
	    !ip_parse(node_value(server->address), &address)) {
		report_statement(sinks->report, FINDING_INERT, server->address,
		                 "Savin does not look up names; give the server's address");
		return;
	}

	const struct network_instance *instance =
		read_origin(sinks, server, address.family, &source);
	if (!instance)
		return;
	json_object_update_new(sink,
	                       json_pack("{ss si ss}", "address", node_value(server->address),
	                                 "port", server->port, "instance", instance->linux_name));
	if (source.family == address.family)
		json_object_set_new(sink, "source",
		                    json_string(ip_address_text(source.family, source.bytes).text));
	json_array_append(sinks->array, sink);
}

static json_t *syslog_selection(const struct sinks *sinks, const struct node *node)
{
	const char *match = node_string(node, "match", NULL);
	g_autoptr(GError) error = NULL;
	g_autoptr(GRegex) regex = match ? g_regex_new(match, 0, 0, &error) : NULL;

	if (error)
		report_error(sinks->report, node_get(node, "match"), "%s", error->message);
	return json_pack("{si sb sb ss* sb sb}", "severity",
	                 severity_of(node_string(node, "user", node_string(node, "any", "none"))),
	                 "flow", true, "screen", true, "match", match, "structured",
	                 node_has(node, "structured-data"), "brief",
	                 node_has(node, "structured-data brief"));
}

static uint64_t archive_size(const struct sinks *sinks, const struct node *leaf)
{
	static const char units[] = "kmg";
	char *end;
	uint64_t size = g_ascii_strtoull(value_or(leaf, "1m"), &end, 10);
	const char *unit = *end ? strchr(units, g_ascii_tolower(*end)) : NULL;

	if (unit && size <= UINT32_MAX) {
		size <<= 10 * (unit - units + 1);
		end++;
	}
	if (*end || size < 64 << 10 || size > 1 << 30)
		report_error(sinks->report, leaf, "'%s' is not a size from 64k to 1g",
		             node_value(leaf));
	return size;
}

void add_syslog_sinks(const struct sinks *sinks, const struct node *syslog)
{
	uint64_t usual_size = archive_size(sinks, node_get(syslog, "archive size"));
	unsigned usual_files = node_uint(syslog, "archive files", DEFAULT_FILES);

	node_foreach(file, syslog, "file") {
		g_autoptr(json_t) sink = syslog_selection(sinks, file);
		const struct node *size = node_get(file, "archive size");
		add_file(sinks, sink, file, size ? archive_size(sinks, size) : usual_size,
		         node_uint(file, "archive files", usual_files));
	}
	node_foreach(host, syslog, "host") {
		g_autoptr(json_t) sink = syslog_selection(sinks, host);
		add_server(sinks, sink,
		           &(struct server){host, inner_or_outer(host, syslog, "routing-instance"),
		                            node_uint(host, "port", SYSLOG_PORT),
		                            inner_or_outer(host, syslog, "source-address")});
	}
}

static bool takes_category(const struct node *stream, const char *category)
{
	return !node_has(stream, "category") || node_entry(stream, "category", "all") ||
	       node_entry(stream, "category", category);
}

void add_stream_sinks(const struct sinks *sinks, const struct node *security_log)
{
	node_foreach(stream, security_log, "stream") {
		const char *format =
			value_or(inner_or_outer(stream, security_log, "format"), "syslog");
		const struct node *file_name = node_get(stream, "file name");
		const struct node *unit = node_get(security_log, "source-interface");
		g_autoptr(json_t) sink = json_pack(
			"{si sb sb sb sb}", "severity",
			severity_of(node_string(stream, "severity", "any")), "flow",
			takes_category(stream, "flow"), "screen", takes_category(stream, "screen"),
			"structured", g_str_equal(format, "sd-syslog"), "brief", true);

		if (file_name)
			add_file(sinks, sink, file_name,
			         node_uint(stream, "file size", 1) * MEGABYTE,
			         node_uint(stream, "file rotation", DEFAULT_FILES) - 1);
		else
			add_server(sinks, sink,
			           &(struct server){
					   node_get(stream, "host ipaddr"),
					   node_get(stream, "host routing-instance"),
					   node_uint(stream, "host port", SYSLOG_PORT),
					   inner_or_outer(stream, security_log, "source-address")
						   ?: unit});
	}
}
