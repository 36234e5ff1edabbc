#include "tests/unit/schema/helpers.h"

#include "common/array.h"
#include "schema/edit.h"

struct tree *load_into(const struct tree *base, enum load_action action, const char *level,
                       const char *text)
{
	g_autoptr(report_t) report = report_new();
	struct tree *tree =
		tree_load(base, text, strlen(text), &(struct load_options){action, level}, report);

	ck_assert_msg(tree, "%.1000s\nin\n%.2500s", report_errors_text(report), text);
	return tree;
}

struct tree *load(const char *text)
{
	return load_into(NULL, LOAD_MERGE, NULL, text);
}

char *print(const struct tree *tree, enum syntax syntax)
{
	g_autoptr(report_t) report = report_new();

	return tree_print(tree, &(struct print_options){.syntax = syntax}, report);
}

void edit(struct tree *tree, const char *level, const char *command)
{
	g_autoptr(report_t) report = report_new();

	ck_assert_msg(edit_run(tree, level, command, report), "%s", report_errors_text(report));
}

void expect_tree(const struct tree *tree, const char *text)
{
	g_autoptr(tree_t) expected = load(text);

	ck_assert_msg(tree_equal(tree, expected), "got\n%s\nand not\n%s", print(tree, SYNTAX_TEXT),
	              print(expected, SYNTAX_TEXT));
}

void expect_same(const char *text, const char *clean)
{
	g_autoptr(tree_t) tree = load(text);

	expect_tree(tree, clean);
}

void expect_printed(const struct tree *tree, struct print_options options, const char *text)
{
	g_autoptr(report_t) report = report_new();
	g_autofree char *printed = tree_print(tree, &options, report);

	ck_assert_pstr_eq(printed, text);
}

void expect_finding(const struct report *report, enum finding_kind kind, const char *part)
{
	g_autoptr(GString) all = g_string_new(NULL);

	array_foreach(struct finding, finding, report_findings(report)) {
		g_autofree char *text = finding_text(finding);
		if (finding->kind == kind && strstr(text, part))
			return;
		g_string_append_printf(all, "%s\n", text);
	}
	ck_abort_msg("no such finding with \"%s\" among\n%.2000s", part, all->str);
}

void expect_load_error(const char *text, const char *part)
{
	g_autoptr(report_t) report = report_new();

	ck_assert_ptr_null(tree_load(NULL, text, strlen(text), NULL, report));
	expect_finding(report, FINDING_ERROR, part);
}

int expect_refused(struct tree *tree, const char *command, const char *part)
{
	g_autoptr(report_t) report = report_new();
	g_autoptr(tree_t) before = tree_copy(tree);

	ck_assert_msg(!edit_run(tree, NULL, command, report), "accepted: %s", command);
	ck_assert(tree_equal(tree, before));
	expect_finding(report, FINDING_ERROR, part);
	return ((const struct finding *)report_findings(report)->pdata[0])->column;
}
