#include "logging/logd/sink.h"

#include "logging/client/rotation.h"
#include "logging/logd/format.h"
#include "logging/logd/server.h"
#include "logging/protocol.h"

struct sink {
	json_t *plan;
	GRegex *match; /* or NULL */
	bool inverted;
	struct server *server; /* NULL for a file */
	struct rotation file;
	bool failing;
};

struct sink *sink_new(json_t *plan)
{
	struct sink *sink = g_new(struct sink, 1);
	const char *match = json_get_string(plan, "match"), *file = json_get_string(plan, "file");

	*sink = (struct sink){json_incref(plan), .inverted = match && *match == '!', .file.fd = -1};
	if (match)
		sink->match = g_regex_new(match + sink->inverted, G_REGEX_OPTIMIZE, 0, NULL);
	if (file)
		sink->file = (struct rotation){g_build_filename(SYSLOG_DIR, file, NULL),
		                               json_get_integer(plan, "size"),
		                               json_get_integer(plan, "files"), -1};
	else
		sink->server = server_new(plan);
	return sink;
}

void sink_free(struct sink *sink)
{
	json_decref(sink->plan);
	g_clear_pointer(&sink->match, g_regex_unref);
	g_clear_pointer(&sink->server, server_free);
	rotation_clear(&sink->file);
	g_free(sink);
}

static bool takes_record(const json_t *plan, const json_t *record)
{
	const char *category = json_get_string(record, "category");

	return (category ? json_get_bool(plan, category) : !json_get_bool(plan, "security_only")) &&
	       json_get_integer(record, "severity") <=
	               json_get_integer(json_object_get(plan, "severities"),
	                                record_facility(record));
}

static bool takes_line(const struct sink *sink, const char *line)
{
	const json_t *strings = json_object_get(sink->plan, "strings"), *string;
	size_t i;

	json_array_foreach(strings, i, string)
		if (strstr(line, json_string_value(string)))
			return true;
	return sink->match ? g_regex_match(sink->match, line, 0, NULL) != sink->inverted
	                   : !json_array_size(strings);
}

void sink_offer(struct sink *sink, const json_t *record, GDateTime *time, const char *host)
{
	const json_t *plan = sink->plan;
	if (!takes_record(plan, record))
		return;

	bool structured = json_get_bool(plan, "structured");
	g_autofree char *line =
		structured ? format_structured(record, time, host, json_get_bool(plan, "brief"))
			   : format_plain(record, time, host, plan);
	if (!takes_line(sink, line))
		return;

	int facility =
		log_facility_code(json_get_string(plan, "facility") ?: record_facility(record));
	g_autofree char *whole =
		g_strdup_printf("<%lld>%s", facility | json_get_integer(record, "severity"), line);
	g_autoptr(GError) error = NULL;
	bool written =
		sink->server ? server_send(sink->server, whole, &error)
			     : rotation_write_line(&sink->file, structured ? whole : line, &error);
	if (!written && !sink->failing)
		g_printerr("%s\n", error->message);
	sink->failing = !written;
}
