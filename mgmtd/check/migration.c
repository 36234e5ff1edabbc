#include "mgmtd/check/migration.h"

#include "common/array.h"
#include "mgmtd/commit/plan.h"
#include "schema/edit.h"
#include "schema/print.h"

static bool deactivate(struct tree *tree, const char *path)
{
	g_autoptr(report_t) report = report_new();
	g_autofree char *command = g_strconcat("deactivate ", path, NULL);

	return edit_run(tree, NULL, command, report) && !report_findings(report)->len;
}

static bool deactivate_errors(struct migration *migration, const struct report *report,
                              GHashTable *done)
{
	unsigned before = g_hash_table_size(done);

	array_foreach(struct finding, finding, report_findings(report)) {
		if (!finding_is_error(finding) || g_hash_table_contains(done, finding->source) ||
		    !deactivate(migration->rest, finding->source))
			continue;
		g_hash_table_add(done, g_strdup(finding->source));
		g_ptr_array_add(finding->kind == FINDING_UNSUPPORTED ? migration->unsupported
		                                                     : migration->broken,
		                g_strdup(finding->source));
	}
	return g_hash_table_size(done) > before;
}

static bool lies_below_any(const char *path, GHashTable *paths)
{
	g_autofree char *above = g_strdup(path);

	for (char *space; (space = strrchr(above, ' '));) {
		*space = '\0';
		if (g_hash_table_contains(paths, above))
			return true;
	}
	return false;
}

static void drop_covered(GPtrArray *paths, GHashTable *done)
{
	for (unsigned i = paths->len; i--;)
		if (lies_below_any(paths->pdata[i], done))
			g_ptr_array_remove_index(paths, i);
}

static void try_until_done(struct migration *migration, const struct report *first,
                           GHashTable *done)
{
	for (bool changed = deactivate_errors(migration, first, done); changed;) {
		g_autoptr(report_t) report = report_new();
		g_autoptr(commit_plan_t) plan = commit_plan_new(migration->rest, NULL, report);

		migration->commits = plan;
		changed = deactivate_errors(migration, report, done);
	}
}

struct migration migration_find(const struct tree *tree, const struct report *report)
{
	g_autoptr(GHashTable) done = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	struct migration migration = {
		.unsupported = g_ptr_array_new_with_free_func(g_free),
		.broken = g_ptr_array_new_with_free_func(g_free),
		.rest = tree_copy(tree),
		.commits = !report_failed(report),
	};

	try_until_done(&migration, report, done);
	drop_covered(migration.broken, done);
	return migration;
}

void migration_clear(struct migration *migration)
{
	g_ptr_array_unref(migration->unsupported);
	g_ptr_array_unref(migration->broken);
	tree_unref(migration->rest);
}

static char *working_lines(const struct migration *migration, const struct report *report)
{
	const struct print_options options = {.syntax = SYNTAX_SET, .inheritance = true};
	g_autoptr(tree_t) working = tree_copy(migration->rest);
	g_autoptr(report_t) unheard = report_new();

	array_foreach(struct finding, finding, report_findings(report))
		if (finding->kind == FINDING_INERT)
			deactivate(working, finding->source);
	return tree_print(working, &options, unheard);
}

char *migration_summary(const struct migration *migration, const struct report *report)
{
	g_autofree char *lines = working_lines(migration, report);
	GString *summary = g_string_new(NULL);

	for (const char *line = lines; *line;) {
		const char *stanza = strchr(line, ' ') + 1;
		int length = strcspn(stanza, " \n");
		g_autofree char *start = g_strndup(line, stanza + length + 1 - line);
		unsigned count = 0;

		for (; g_str_has_prefix(line, start); line = strchr(line, '\n') + 1)
			count++;
		if (g_str_has_prefix(start, "set ") && stanza[length] == ' ')
			g_string_append_printf(summary, "%s%.*s %u", summary->len ? ", " : "",
			                       length, stanza, count);
	}
	return g_string_free_and_steal(summary);
}
