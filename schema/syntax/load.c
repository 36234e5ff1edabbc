#include "schema/load.h"

#include "schema/effective.h"
#include "schema/model/subtree.h"
#include "schema/reading/place.h"
#include "schema/syntax/clutter.h"
#include "schema/syntax/markup.h"
#include "schema/syntax/patch.h"
#include "schema/syntax/script.h"

#include <errno.h>
#include <stdio.h>

#define BYTE_ORDER_MARK "\ufeff"

/* Exactly one of these is set. */
struct source {
	const char *text;
	const xmlNode *element;
};

static unsigned line_of(const char *text, const char *place)
{
	unsigned line = 1;

	for (; text < place; text++)
		line += *text == '\n';
	return line;
}

static bool is_loadable(const char *text, size_t size, struct report *report)
{
	if (size > MAX_CONFIGURATION_SIZE) {
		report_error(report, NULL, "the configuration is larger than the limit of %u MiB",
		             MAX_CONFIGURATION_SIZE >> 20);
		return false;
	}

	const char *bad = first_unreadable(text, size);
	if (!bad)
		return true;

	g_autofree char *message =
		*bad && g_ascii_iscntrl(*bad)
			? g_strdup_printf("remove the control character 0x%02x", *bad)
			: g_strdup("this is not plain UTF-8 text; save the file as UTF-8");
	report_word(report, FINDING_ERROR, NULL, NULL, message)->line = line_of(text, bad);
	return false;
}

static void read_source(struct reader *reader, struct source source, struct node *root,
                        const struct load_options *options)
{
	const char *start = source.text ? after_clutter(source.text) : NULL;

	if (source.element)
		xml_read_element(reader, source.element, 0, root, options->level);
	else if (options->action == LOAD_PATCH || looks_like_patch(source.text))
		patch_read(reader, source.text, root, options->level);
	else if (looks_like_xml(start))
		xml_read_text(reader, start, line_of(source.text, start), root, options->level);
	else if (looks_like_json(start))
		json_read_text(reader, start, line_of(source.text, start), root, options->level);
	else
		script_read(reader, root, options->level);
}

static void check_protected(const struct node *before, const struct node *after,
                            struct report *report)
{
	if (before->marks & MARK_PROTECTED) {
		if (!after || (after->marks & MARK_PROTECTED && !node_equal(before, after)))
			report_error(report, before, "this is protected; unprotect it first");
		return;
	}
	child_foreach(child, before)
		check_protected(child, node_find_like(after, child), report);
}

/* An override that is relative to a level replaces only that level. */
static struct tree *starting_tree(const struct tree *base, const struct load_options *options,
                                  const struct reader *reader)
{
	bool override = options->action == LOAD_OVERRIDE;
	struct tree *tree = !base || (override && !(options->level && *options->level))
	                            ? tree_new()
	                            : tree_copy(base);
	g_auto(place_t) level = place_top();

	if (override && cursor_descend(&level.cursor, options->level, reader))
		child_foreach(child, node_counterpart(tree->root, level.cursor.node))
			if (!level.cursor.pending || child->statement == level.cursor.pending)
				node_free(child);
	return tree;
}

static struct tree *load(const struct tree *base, struct source source,
                         const struct load_options *options, struct report *report)
{
	static const struct load_options merge = {LOAD_MERGE};
	unsigned earlier_errors = report_error_count(report);

	options = options ?: &merge;

	g_auto(reader_t) reader = reader_new(source.text ?: "",
	                                     options->strict ? RIGOUR_STRICT : RIGOUR_FILE, report);
	g_autoptr(tree_t) tree = starting_tree(base, options, &reader);
	reader.replacing = options->action == LOAD_REPLACE;
	reader.tagged_only = options->tagged_only;
	read_source(&reader, source, tree->root, options);
	if (base && report_error_count(report) == earlier_errors)
		check_protected(base->root, tree->root, report);
	return report_error_count(report) == earlier_errors ? g_steal_pointer(&tree) : NULL;
}

/* A carriage return alone ends a line too, or one # comment would hide all the rest. */
struct tree *tree_load(const struct tree *base, const char *text, size_t size,
                       const struct load_options *options, struct report *report)
{
	if (!is_loadable(text, size, report))
		return NULL;

	g_autofree char *whole = g_strndup(text ?: "", size);
	for (char *end = whole; (end = strchr(end, '\r')); end++)
		if (end[1] != '\n')
			*end = '\n';

	size_t mark = starts_with(whole, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
	/* That is what a failed export leaves. */
	if (!whole[mark + strspn(whole + mark, " \t\r\n")] &&
	    (!options || options->action == LOAD_OVERRIDE))
		report_warning(report, NULL, "the configuration is empty");
	return load(base, (struct source){.text = whole + mark}, options, report);
}

struct tree *tree_load_xml(const struct tree *base, const xmlNode *configuration,
                           const struct load_options *options, struct report *report)
{
	return load(base, (struct source){.element = configuration}, options, report);
}

struct tree *tree_load_file(const char *file, struct report *report)
{
	FILE *stream = g_str_equal(file, "-") ? stdin : fopen(file, "re");
	/* One byte more than the limit shows that a file is past it, however long it is. */
	g_autofree char *text = g_malloc(MAX_CONFIGURATION_SIZE + 1);
	size_t size = stream ? fread(text, 1, MAX_CONFIGURATION_SIZE + 1, stream) : 0;
	bool failed = !stream || ferror(stream);

	if (failed)
		report_error(report, NULL, "cannot read %s: %s", file, g_strerror(errno));
	else if (!size)
		report_warning(report, NULL, "%s is empty", stream == stdin ? "the input" : file);
	if (stream && stream != stdin)
		fclose(stream);
	return failed ? NULL : tree_load(NULL, text, size, NULL, report);
}

struct tree *tree_effective_from_text(const char *text, struct report *report)
{
	unsigned earlier_errors = report_error_count(report);
	g_autoptr(tree_t) tree = tree_load(NULL, text, strlen(text), NULL, report);
	g_autoptr(tree_t) effective = tree ? tree_effective(tree, report) : NULL;

	return report_error_count(report) == earlier_errors ? g_steal_pointer(&effective) : NULL;
}
