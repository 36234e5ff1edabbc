#include "schema/edit.h"
#include "tests/unit/schema/helpers.h"

static void expect_edit(const char *before, const char *level, const char *command,
                        const char *after)
{
	g_autoptr(tree_t) tree = load(before);

	edit(tree, level, command);
	expect_tree(tree, after);
}

static void expect_level(char *level, const char *expected)
{
	ck_assert_pstr_eq(level, expected);
	g_free(level);
}

START_TEST(set_replaces_a_leaf_and_an_alternative_and_extends_a_list)
{
	expect_edit(ZONE_PAIR
	            " policy p { description old; match { application y; } then { permit; } }",
	            ZONE_PAIR " policy p", "set description new match application x then deny",
	            ZONE_PAIR
	            " policy p { description new; match { application [ y x ]; } then { deny; } }");
}
END_TEST

START_TEST(a_wrong_line_changes_nothing_and_points_at_its_word)
{
	g_autoptr(tree_t) tree = tree_new();

	ck_assert_int_eq(expect_refused(tree, "set interfaces lo0 disable mtu 99", "256..9192"),
	                 31);
	ck_assert_int_eq(expect_refused(tree, "set routing static", "ambiguous"), 4);
	ck_assert_int_eq(expect_refused(tree, "set system hostname a", "did you mean 'host-name'"),
	                 11);
	ck_assert_int_eq(expect_refused(tree, "set system host-name", "expecting a value"), 20);
	expect_refused(tree, "set interfaces <*> disable", "expected a port");
	expect_refused(tree, "set interfaces lo0 description \"\033[2J\"", "control character");
	expect_refused(tree, "set system host-name a\nset system host-name b",
	               "the end of the line");
}
END_TEST

START_TEST(delete_takes_empty_levels_with_it)
{
	expect_edit("system { services { ssh { port 22; } } }", NULL,
	            "delete system services ssh port", "system { services { ssh; } }");
	expect_edit("system { services { ssh; } }", NULL, "delete system services ssh", "");
	expect_edit("smtp { location here; }", NULL, "delete smtp location here", "");
	expect_edit("interfaces { lo0 { unit 0; unit 1; } }", NULL, "delete interfaces lo0 unit",
	            "interfaces { lo0; }");
	expect_edit("interfaces { lo0 { unit 0; mtu 1400; } }", "interfaces lo0", "delete",
	            "interfaces { lo0; }");
	expect_edit("apply-groups [ a b c ];", NULL, "delete apply-groups [ a c ]",
	            "apply-groups b;");
	expect_edit("system { host-name a; } smtp;", NULL, "delete", "");
}
END_TEST

START_TEST(deleting_what_is_absent_is_a_warning)
{
	g_autoptr(tree_t) tree = load("system { host-name a; }");
	g_autoptr(report_t) report = report_new();

	ck_assert(edit_run(tree, NULL, "delete system host-name b", report));
	expect_finding(report, FINDING_WARNING, "statement not found");
	expect_tree(tree, "system { host-name a; }");
}
END_TEST

START_TEST(a_bad_value_from_a_file_can_be_mended)
{
	expect_edit("interfaces { lo0 { unit ten { disable; } } }", NULL,
	            "rename interfaces lo0 unit ten to unit 10",
	            "interfaces { lo0 { unit 10 { disable; } } }");
}
END_TEST

START_TEST(insert_moves_an_entry)
{
	const char *before = ZONE_PAIR " { policy p; policy q; policy r; }";
	g_autoptr(tree_t) sorted = load("interfaces { lo0 { unit 0; unit 1; } }");

	expect_edit(before, ZONE_PAIR, "insert policy r before policy p",
	            ZONE_PAIR " { policy r; policy p; policy q; }");
	expect_edit(before, NULL, "insert " ZONE_PAIR " policy p after q",
	            ZONE_PAIR " { policy q; policy p; policy r; }");
	expect_edit("firewall { filter f { term a; term b; } }", "firewall filter f",
	            "insert term b before term a", "firewall { filter f { term b; term a; } }");
	expect_refused(sorted, "insert interfaces lo0 unit 1 before unit 0", "always sorted");
}
END_TEST

START_TEST(rename_keeps_the_place_and_copy_appends)
{
	const char *before = ZONE_PAIR " { policy p { description d; } policy q; }";
	g_autoptr(tree_t) tree = load(before);

	expect_edit(before, ZONE_PAIR, "rename policy p to policy z",
	            ZONE_PAIR " { policy z { description d; } policy q; }");
	expect_edit(before, ZONE_PAIR, "copy policy p to policy c",
	            ZONE_PAIR
	            " { policy p { description d; } policy q; policy c { description d; } }");
	expect_edit("interfaces { ge-0/0/0 { disable; } }", NULL,
	            "rename interfaces ge-0/0/0 to ge-0/0/1",
	            "interfaces { ge-0/0/1 { disable; } }");
	expect_refused(tree, "rename " ZONE_PAIR " policy p to policy q", "exists already");
	expect_refused(tree, "copy " ZONE_PAIR " policy x to policy y", "statement not found");
}
END_TEST

START_TEST(replace_pattern_rewrites_names_and_values)
{
	const char *before = "interfaces { ge-0/0/0 { description ge-0/0/0; } ge-0/0/1; }";
	g_autoptr(tree_t) tree = load(before);

	expect_edit(before, NULL, "replace pattern ge-0/0/([0]) with xe-1/0/\\1",
	            "interfaces { ge-0/0/1; xe-1/0/0 { description xe-1/0/0; } }");
	expect_edit(before, "interfaces", "replace pattern ge with et upto 1",
	            "interfaces { et-0/0/0 { description ge-0/0/0; } ge-0/0/1; }");
	expect_refused(tree, "replace pattern 0/0/0 with 0/0/1", "two entries");
	expect_refused(tree, "replace pattern ge- with !", "expected a port");
	expect_refused(tree, "replace pattern ( with x", "regular expression");
}
END_TEST

START_TEST(wildcard_delete_takes_a_regular_expression)
{
	expect_edit("interfaces { ge-0/0/0; ge-0/0/1; ge-0/0/2; lo0; }", NULL,
	            "wildcard delete interfaces ge-0/0/[1-2]", "interfaces { ge-0/0/0; lo0; }");
	expect_edit(ZONE_PAIR " { policy old-a; policy new; }", ZONE_PAIR,
	            "wildcard delete policy \"^old-\"", ZONE_PAIR " { policy new; }");
}
END_TEST

START_TEST(annotate_sets_and_clears_a_comment)
{
	expect_edit("system { host-name a; }", "system", "annotate host-name \"ours */ x\"",
	            "system { /* ours * / x */ host-name a; }");
	expect_edit("/* old */ system { host-name a; }", NULL, "annotate system \"\"",
	            "system { host-name a; }");
}
END_TEST

START_TEST(what_is_protected_cannot_change_until_it_is_unprotected)
{
	g_autoptr(tree_t) tree = load("interfaces { lo0 { unit 0; } }");
	const char *commands[] = {
		"set interfaces lo0 mtu 1400",
		"delete interfaces",
		"delete",
		"deactivate interfaces lo0 unit 0",
		"rename interfaces lo0 to lo1",
		"annotate interfaces lo0 x",
		"replace pattern lo0 with lo1",
		"wildcard delete interfaces lo",
	};

	edit(tree, NULL, "protect interfaces lo0");
	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
		expect_refused(tree, commands[i], "'interfaces lo0': this is protected");
	edit(tree, NULL, "unprotect interfaces lo0");
	edit(tree, NULL, "delete interfaces");
	expect_tree(tree, "");
}
END_TEST

START_TEST(levels_are_spelled_out_and_left_as_junos_leaves_them)
{
	g_autoptr(report_t) report = report_new();

	expect_level(level_enter("interfaces", "lo0.0 fam inet", report),
	             "interfaces lo0 unit 0 family inet");
	expect_level(level_enter(NULL, "groups", report), "groups");
	expect_level(level_enter("groups", "\"a b\"", report), "groups \"a b\"");
	expect_level(level_enter(NULL, "system host-name a", report), NULL);
	expect_level(level_enter(NULL, "interfaces lo0 unit", report), NULL);
	expect_level(level_up("interfaces lo0 unit 0 family inet", 1), "interfaces lo0 unit 0");
	expect_level(level_up(ZONE_PAIR " policy p", 2), "security policies");
	expect_level(level_up("firewall filter f term t", 1), "firewall filter f");
	expect_level(level_up("system", 9), "");
}
END_TEST

START_TEST(a_range_runs_a_command_for_each_number_or_for_none)
{
	g_autoptr(tree_t) tree = tree_new();

	edit(tree, "interfaces",
	     "wildcard range set ge-0/[0-1]/[1-5 step 4,7] description \"[1-2]\"");
	edit(tree, NULL, "wild r delete interfaces ge-0/[0,1]/7");
	edit(tree, NULL, "wildcard range deactivate interfaces ge-0/1/[5]");
	expect_tree(tree,
	            "interfaces { ge-0/0/1 { description \"[1-2]\"; }\n"
	            "ge-0/0/5 { description \"[1-2]\"; } ge-0/1/1 { description \"[1-2]\"; }\n"
	            "inactive: ge-0/1/5 { description \"[1-2]\"; } }");
	expect_refused(tree, "wildcard range set interfaces lo0 unit [16385-16386]", "unit 16386");
	expect_refused(tree, "wildcard range set interfaces lo0 unit [3-1]", "does not rise");
	expect_refused(tree, "wildcard range set smtp a [1-999999999]", "more than 10000");
	expect_refused(tree, "wildcard range wildcard range set smtp", "expecting set");
}
END_TEST

START_TEST(typing_what_commit_will_refuse_draws_one_warning)
{
	g_autoptr(tree_t) tree = tree_new();
	g_autoptr(report_t) report = report_new();

	edit_run(tree, NULL, "set system host-name a b", report);
	edit_run(tree, NULL, "set tenants a b 1", report);
	edit_run(tree, NULL, "set tenants c d 2", report);
	edit_run(tree, NULL, "set chassis whatever else", report);
	expect_finding(report, FINDING_WARNING, "does not support 'tenants'");
	ck_assert_uint_eq(report_findings(report)->len, 2);

	g_autofree char *text = print(tree, SYNTAX_SET);
	ck_assert_ptr_null(strstr(text, "backup-router"));
}
END_TEST

int main(void)
{
	return RUN_TESTS(
		"editing", set_replaces_a_leaf_and_an_alternative_and_extends_a_list,
		a_wrong_line_changes_nothing_and_points_at_its_word,
		delete_takes_empty_levels_with_it, deleting_what_is_absent_is_a_warning,
		a_bad_value_from_a_file_can_be_mended, insert_moves_an_entry,
		rename_keeps_the_place_and_copy_appends, replace_pattern_rewrites_names_and_values,
		wildcard_delete_takes_a_regular_expression, annotate_sets_and_clears_a_comment,
		what_is_protected_cannot_change_until_it_is_unprotected,
		levels_are_spelled_out_and_left_as_junos_leaves_them,
		a_range_runs_a_command_for_each_number_or_for_none,
		typing_what_commit_will_refuse_draws_one_warning);
}
