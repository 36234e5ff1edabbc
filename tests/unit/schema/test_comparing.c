#include "schema/diff.h"
#include "schema/merge.h"
#include "tests/unit/schema/helpers.h"

static void expect_diff(const char *from, const char *to, struct print_options options,
                        const char *expected)
{
	g_autoptr(tree_t) old = load(from), new = load(to);
	g_autoptr(report_t) report = report_new();
	g_autofree char *diff = tree_diff(old, new, &options, report);

	ck_assert_str_eq(diff, expected);
}

/* `merged` is NULL where the two must conflict. */
static void expect_merge(const char *start, const char *mine, const char *theirs,
                         const char *merged)
{
	g_autoptr(tree_t) base = load(start);
	g_autoptr(tree_t) my_tree = load_into(base, LOAD_MERGE, NULL, mine);
	g_autoptr(tree_t) their_tree = load_into(base, LOAD_MERGE, NULL, theirs);
	g_autoptr(report_t) report = report_new();
	g_autoptr(tree_t) result = tree_merge(base, my_tree, their_tree, report);

	ck_assert(!result == !merged);
	if (merged)
		expect_tree(result, merged);
	else
		expect_finding(report, FINDING_ERROR, "another user has changed this");
}

START_TEST(changes_stand_under_their_levels)
{
	expect_diff(
		"system { host-name a; } interfaces { lo0 { unit 0 { family inet; } unit 1; } }",
		"system { host-name b; } interfaces { lo0 { unit 0 { family inet; family mpls; } "
		"inactive: unit 1; } } smtp { contact Ann; }",
		(struct print_options){0},
		"[edit system]\n"
		"-  host-name a;\n"
		"+  host-name b;\n"
		"[edit interfaces lo0 unit 0]\n"
		"+   family mpls;\n"
		"[edit interfaces lo0]\n"
		"!   inactive: unit 1 { ... }\n"
		"[edit]\n"
		"+  smtp {\n"
		"+      contact Ann;\n"
		"+  }\n");
}
END_TEST

START_TEST(an_ordered_list_shows_the_neighbours_of_what_moved)
{
	expect_diff(ZONE_PAIR " { policy p; policy q; policy r; }",
	            ZONE_PAIR " { policy r; policy p; policy q; policy s; }",
	            (struct print_options){0},
	            "[edit " ZONE_PAIR "]\n"
	            "!   policy r { ... }\n"
	            "    policy p { ... }\n"
	            "    policy q { ... }\n"
	            "+   policy s;\n");
}
END_TEST

START_TEST(a_comparison_keeps_to_its_path_and_hides_secrets)
{
	const char *old =
		"system { host-name a; root-authentication { encrypted-password x; } } smtp;";
	const char *new = "system { host-name b; root-authentication { encrypted-password y; } }";

	expect_diff(old, new, (struct print_options){.level = "system", .hide_secrets = true},
	            "[edit system]\n-  host-name a;\n+  host-name b;\n");
	expect_diff(old, old, (struct print_options){0}, "");
}
END_TEST

START_TEST(a_patch_is_recognised_without_being_named)
{
	g_autoptr(tree_t) base = load("system { host-name a; }");
	g_autoptr(tree_t) tree = load_into(base, LOAD_MERGE, NULL,
	                                   "admin@a# show | compare\n"
	                                   "[edit system]\n"
	                                   "-  host-name a;\n"
	                                   "+  host-name b;\n"
	                                   "\n"
	                                   "[edit]\n"
	                                   "admin@a#\n");

	expect_tree(tree, "system { host-name b; }");
}
END_TEST

START_TEST(separate_changes_merge)
{
	expect_merge("", "set system host-name a", "set system services ssh",
	             "system { host-name a; services { ssh; } }");
	expect_merge("", "set system host-name a", "set system host-name a",
	             "system { host-name a; }");
	expect_merge("system { host-name a; }", "delete system host-name",
	             "set system services ssh", "system { services { ssh; } }");
	expect_merge(ZONE_PAIR " { policy p; policy q; }",
	             "edit " ZONE_PAIR "\nset policy m\ninsert policy q before policy p",
	             "set " ZONE_PAIR " policy t",
	             ZONE_PAIR " { policy q; policy p; policy t; policy m; }");
}
END_TEST

START_TEST(different_changes_to_one_statement_conflict)
{
	expect_merge("", "set system host-name a", "set system host-name b", NULL);
	expect_merge("interfaces { lo0; }", "delete interfaces lo0", "set interfaces lo0 disable",
	             NULL);
	expect_merge("interfaces { lo0; }", "set interfaces lo0 disable", "delete interfaces lo0",
	             NULL);
	expect_merge("", "set " ZONE_PAIR " policy p then permit",
	             "set " ZONE_PAIR " policy p then deny", NULL);
}
END_TEST

int main(void)
{
	return RUN_TESTS("comparing", changes_stand_under_their_levels,
	                 an_ordered_list_shows_the_neighbours_of_what_moved,
	                 a_comparison_keeps_to_its_path_and_hides_secrets,
	                 a_patch_is_recognised_without_being_named, separate_changes_merge,
	                 different_changes_to_one_statement_conflict);
}
