#include "schema/report.h"

#include "common/array.h"
#include "schema/model/findings.h"
#include "schema/model/general.h"
#include "schema/model/words.h"

#define LONGEST_QUOTATION 200

struct report {
	GPtrArray *findings;
	GHashTable *said; /* the place and the message of each finding about a statement */
	unsigned errors;
	bool lenient;
};

static void finding_free(void *pointer)
{
	struct finding *finding = pointer;

	g_free(finding->message);
	g_free(finding->path);
	g_free(finding->statement);
	g_free(finding->source);
	g_free(finding);
}

struct report *report_new(void)
{
	struct report *report = g_new0(struct report, 1);

	report->findings = g_ptr_array_new_with_free_func(finding_free);
	report->said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	return report;
}

struct report *report_new_lenient(void)
{
	struct report *report = report_new();

	report->lenient = true;
	return report;
}

void report_free(struct report *report)
{
	g_ptr_array_unref(report->findings);
	g_hash_table_unref(report->said);
	g_free(report);
}

struct finding *report_word(struct report *report, enum finding_kind kind, const struct node *level,
                            const char *word, const char *message)
{
	g_autofree char *quotation = g_strdup_printf("%.*s", LONGEST_QUOTATION, word ?: "");
	struct finding *finding = g_new(struct finding, 1);

	*finding = (struct finding){
		.kind = kind,
		.message = g_strdup(message),
		.path = level ? node_path(level) : g_strdup(""),
		.statement = g_utf8_make_valid(quotation, -1),
		.source = g_strdup(""),
		.column = -1,
	};
	g_ptr_array_add(report->findings, finding);
	report->errors += finding_is_error(finding);
	return finding;
}

G_GNUC_PRINTF(4, 0)
static void add(struct report *report, enum finding_kind kind, const struct node *place,
                const char *format, va_list arguments)
{
	g_autofree char *message = g_strdup_vprintf(format, arguments);

	if (!place || !place->parent) {
		report_word(report, kind, NULL, NULL, message);
		return;
	}

	g_autofree char *path = node_path(place);
	if (!g_hash_table_add(report->said, g_strconcat(path, "\n", message, NULL)))
		return;

	g_autoptr(GString) words = g_string_new(NULL);
	if (node_is_secret(place))
		g_string_append(words, place->statement->name);
	else
		append_node(words, place);

	struct finding *finding = report_word(report, kind, place->parent, words->str, message);
	g_free(finding->source);
	finding->source = node_address(place->origin ?: place);
	finding->line = place->line;
}

void report_statement(struct report *report, enum finding_kind kind, const struct node *place,
                      const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	add(report, kind, place, format, arguments);
	va_end(arguments);
}

void report_error(struct report *report, const struct node *place, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	add(report, FINDING_ERROR, place, format, arguments);
	va_end(arguments);
}

void report_warning(struct report *report, const struct node *place, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	add(report, FINDING_WARNING, place, format, arguments);
	va_end(arguments);
}

void report_unsupported(struct report *report, const struct node *place, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	add(report, FINDING_UNSUPPORTED, place, format, arguments);
	va_end(arguments);
}

void report_mistake(struct report *report, const struct node *place, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	add(report, report->lenient ? FINDING_WARNING : FINDING_ERROR, place, format, arguments);
	va_end(arguments);
}

unsigned report_error_count(const struct report *report)
{
	return report->errors;
}

bool report_failed(const struct report *report)
{
	return report->errors;
}

const GPtrArray *report_findings(const struct report *report)
{
	return report->findings;
}

char *finding_text(const struct finding *finding)
{
	GString *text = g_string_new(NULL);

	if (finding->line)
		g_string_append_printf(text, "line %u: ", finding->line);
	if (*finding->path)
		g_string_append_printf(text, "[edit %s] ", finding->path);
	if (*finding->statement)
		g_string_append_printf(text, "'%s': ", finding->statement);
	g_string_append(text, finding->message);
	return g_string_free_and_steal(text);
}

char *report_errors_text(const struct report *report)
{
	GString *text = g_string_new(NULL);

	array_foreach(struct finding, finding, report->findings) {
		g_autofree char *line = finding_is_error(finding) ? finding_text(finding) : NULL;
		if (line)
			g_string_append_printf(text, "%s%s", text->len ? "\n" : "", line);
	}
	return g_string_free_and_steal(text);
}
