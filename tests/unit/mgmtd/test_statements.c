/* No statement is accepted and then ignored. */
#include "mgmtd/commit/plan.h"
#include "schema/effective.h"
#include "schema/load.h"
#include "tests/run_suite.h"

#include <glob.h>

#define FIXTURES "tests/fixtures/statements/*.set"

static struct tree *read_by_every_backend(const char *file)
{
	g_autoptr(report_t) report = report_new();
	g_autoptr(tree_t) tree = tree_load_file(file, report);
	g_autoptr(commit_plan_t) plan = tree ? commit_plan_new(tree, NULL, report) : NULL;
	g_autofree char *errors = report_errors_text(report);

	ck_assert_msg(plan, "%s does not commit:\n%.3000s", file, errors);
	return tree_ref(plan->effective);
}

START_TEST(every_implemented_statement_is_read_by_a_backend)
{
	g_autoptr(GPtrArray) trees = g_ptr_array_new_with_free_func((GDestroyNotify)tree_unref);
	glob_t files;

	ck_assert_int_eq(glob(FIXTURES, 0, NULL, &files), 0);
	for (size_t i = 0; i < files.gl_pathc; i++)
		g_ptr_array_add(trees, read_by_every_backend(files.gl_pathv[i]));
	globfree(&files);

	g_auto(GStrv) unread = statements_never_read(trees);
	for (char **path = unread; *path; path++)
		g_printerr("never read: %s\n", *path);
	ck_assert_msg(!*unread, "these are in none of " FIXTURES ", or no backend reads them");
}

int main(void)
{
	return RUN_TESTS("statements", every_implemented_statement_is_read_by_a_backend);
}
