/* savin check: says whether a file would commit, and what it takes to move it to Savin. */
#include "common/array.h"
#include "mgmtd/check/flows.h"
#include "mgmtd/check/json.h"
#include "mgmtd/check/migration.h"
#include "mgmtd/commit/plan.h"
#include "schema/load.h"
#include "schema/password.h"

#include <locale.h>
#include <stdio.h>

#define EXIT_USAGE 2

/* Reading warns of a bad value that the commit then refuses, and once is enough. */
static void print_problems(const struct report *report)
{
	g_autoptr(GHashTable) failed_lines = g_hash_table_new(NULL, NULL);

	array_foreach(struct finding, finding, report_findings(report))
		if (finding_is_error(finding) && finding->line)
			g_hash_table_add(failed_lines, GUINT_TO_POINTER(finding->line));
	array_foreach(struct finding, finding, report_findings(report)) {
		g_autofree char *text = finding_text(finding);
		if (finding_is_error(finding))
			fprintf(stderr, "error: %s\n", text);
		else if (finding->kind == FINDING_WARNING &&
		         !g_hash_table_contains(failed_lines, GUINT_TO_POINTER(finding->line)))
			fprintf(stderr, "warning: %s\n", text);
	}
}

static void print_inert(const struct report *report)
{
	g_autoptr(GHashTable) printed = g_hash_table_new(g_str_hash, g_str_equal);

	array_foreach(struct finding, finding, report_findings(report)) {
		if (finding->kind != FINDING_INERT || !g_hash_table_add(printed, finding->source))
			continue;
		if (g_hash_table_size(printed) == 1)
			printf("\nThese are inert: Savin accepts them, and they do nothing.\n");
		printf("  %s\n", finding->source);
	}
}

static void print_deactivations(const char *heading, const GPtrArray *paths)
{
	if (paths->len)
		printf("\n%s\n", heading);
	array_foreach(char, path, paths)
		printf("deactivate %s\n", path);
}

static void print_migration(const struct tree *tree, const struct report *report)
{
	g_auto(migration_t) migration = migration_find(tree, report);
	g_autofree char *summary = migration_summary(&migration, report);

	printf("Statements that work: %s\n", *summary ? summary : "none");
	print_inert(report);
	print_deactivations("These are unsupported:", migration.unsupported);
	print_deactivations("These have errors, or depend on statements that are deactivated:",
	                    migration.broken);
	if (!report_failed(report))
		printf("\nconfiguration check succeeds\n");
	else if (migration.commits)
		printf("\nThe rest commits once those lines are added. Read them first: a policy "
		       "or a\n"
		       "filter that loses a condition matches more.\n");
	else
		printf("\nDeactivating statements is not enough to make the rest commit.\n");
}

static int check(const char *file, const struct questions *questions, bool as_json)
{
	g_autoptr(report_t) report = report_new();
	g_autoptr(tree_t) tree = tree_load_file(file, report);

	if (tree)
		tree_hash_passwords(tree, report);

	g_autoptr(commit_plan_t) plan = tree ? commit_plan_new(tree, NULL, report) : NULL;
	g_autoptr(json_t) flows = plan ? flows_answer(plan, questions) : NULL;
	if (as_json) {
		print_json(tree, report, flows);
	} else {
		print_problems(report);
		if (tree)
			print_migration(tree, report);
		flows_print(flows);
	}
	return plan && flows_hold(flows) ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
	static struct questions questions;
	gboolean as_json = false;
	const GOptionEntry entries[] = {
		{"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print the result as JSON"},
		{"explain", 0, 0, G_OPTION_ARG_STRING_ARRAY, &questions.explain,
	         "Show each decision about a flow", "FLOW"},
		{"pass", 0, 0, G_OPTION_ARG_STRING_ARRAY, &questions.pass,
	         "Fail unless the flow passes", "FLOW"},
		{"drop", 0, 0, G_OPTION_ARG_STRING_ARRAY, &questions.drop,
	         "Fail unless the flow is dropped", "FLOW"},
		{0},
	};
	g_autoptr(GOptionContext) context = g_option_context_new("FILE");
	g_autoptr(GError) error = NULL;

	setlocale(LC_CTYPE, "C.UTF-8");
	g_set_prgname("savin check");
	g_option_context_set_summary(
		context,
		"Says whether FILE, in any syntax, would commit. Lists what is inert, what\n"
		"is unsupported, and the deactivate lines that let the rest commit.\n"
		"A FILE of - is standard input. A FLOW is the words after `show security "
		"explain`.");
	g_option_context_add_main_entries(context, entries, NULL);
	if (!g_option_context_parse(context, &argc, &argv, &error))
		fprintf(stderr, "savin check: %s\n", error->message);
	else if (argc != 2)
		fprintf(stderr, "savin check: name one FILE\n");
	else
		return check(argv[1], &questions, as_json);
	return EXIT_USAGE;
}
