#include "schema/effective.h"
#include "schema/load.h"
#include "tests/unit/schema/helpers.h"

static void expect_effective(const char *text, const char *expected)
{
	g_autoptr(report_t) report = report_new();
	g_autoptr(tree_t) tree = tree_effective_from_text(text, report);

	ck_assert_msg(tree, "%s", report_errors_text(report));
	expect_tree(tree, expected);
}

/* That finding is the only one. */
static void expect_one(const char *text, enum finding_kind kind, const char *part)
{
	g_autoptr(report_t) report = report_new();
	g_autoptr(tree_t) written = load(text);

	tree_unref(tree_effective(written, report));
	expect_finding(report, kind, part);
	ck_assert_uint_eq(report_findings(report)->len, 1);
	ck_assert(report_failed(report) == (kind != FINDING_INERT));
}

START_TEST(what_is_written_beats_an_inner_group_which_beats_an_outer_one)
{
	expect_effective("set groups first interfaces <*> mtu 1001\n"
	                 "set groups second interfaces <*> mtu 1002 description second\n"
	                 "set groups inner interfaces <ge-0/0/[12]> mtu 1003\n"
	                 "set apply-groups [ first second ]\n"
	                 "set interfaces ge-0/0/0\n"
	                 "set interfaces ge-0/0/1 apply-groups inner\n"
	                 "set interfaces ge-0/0/2 apply-groups inner mtu 1004\n"
	                 "set interfaces ge-0/0/3 apply-groups-except [ first second ]\n",
	                 "set interfaces ge-0/0/0 mtu 1001 description second\n"
	                 "set interfaces ge-0/0/1 mtu 1003 description second\n"
	                 "set interfaces ge-0/0/2 mtu 1004 description second\n"
	                 "set interfaces ge-0/0/3\n");
}
END_TEST

START_TEST(a_wildcard_makes_nothing_and_matches_what_other_groups_make)
{
	expect_effective("set groups a protocols ospf area <*> interface <*> passive\n"
	                 "set groups a interfaces <*> disable\n"
	                 "set groups b interfaces lo0 unit 0\n"
	                 "set apply-groups [ a b ]\n",
	                 "interfaces { lo0 { disable; unit 0; } }");
}
END_TEST

START_TEST(inherited_policies_follow_the_written_ones_and_leave_their_actions_alone)
{
	expect_effective(
		"set groups g security policies from-zone <*> to-zone <*> policy last then deny\n"
		"set groups g security policies from-zone <*> to-zone <*> policy <*> then reject\n"
		"set apply-groups g\nset " ZONE_PAIR " policy p then permit\n",
		ZONE_PAIR " { policy p { then { permit; } } policy last { then { deny; } } }");
}
END_TEST

START_TEST(groups_may_apply_each_other_in_a_circle)
{
	expect_effective("groups { a { apply-groups b; } b { apply-groups a; system { host-name b; "
	                 "} } } apply-groups a;",
	                 "system { host-name b; }");
}
END_TEST

START_TEST(savin_is_the_first_node_and_routing_engine)
{
	expect_effective(
		"groups { node1 { system { host-name b; } } node0 { system { host-name a; } }\n"
		"re1 { smtp; } } apply-groups [ \"${node}\" re1 ];",
		"system { host-name a; }");
}
END_TEST

START_TEST(inheritance_is_shown_with_its_source)
{
	g_autoptr(tree_t) tree =
		load("groups { g { system { host-name a; } } } system { apply-groups g; }");

	expect_printed(tree, (struct print_options){.path = "system", .inheritance = true},
	               "##\n## 'a' was inherited from group 'g'\n##\nhost-name a;\n");
	expect_printed(
		tree,
		(struct print_options){.path = "system", .inheritance = true, .no_comments = true},
		"host-name a;\n");
}
END_TEST

START_TEST(apply_path_gathers_prefixes)
{
	expect_effective("set interfaces lo0 unit 0 family inet address 10.1.2.3/24\n"
	                 "set policy-options prefix-list ours apply-path \"interfaces <*> unit <*> "
	                 "family inet address <*>\"\n",
	                 "set interfaces lo0 unit 0 family inet address 10.1.2.3/24\n"
	                 "set policy-options prefix-list ours 10.1.2.0/24\n");
}
END_TEST

START_TEST(what_is_inactive_is_gone_however_wrong)
{
	expect_effective("inactive: vlans { a; } groups { inactive: g { smtp; } } apply-groups g;\n"
	                 "interfaces { lo0 { inactive: mtu 1; } }",
	                 "interfaces { lo0; }");
}
END_TEST

START_TEST(backends_read_numbers_for_names)
{
	expect_effective("applications { application a { protocol tcp; destination-port https; } }",
	                 "applications { application a { protocol 6; destination-port 443; } }");
}
END_TEST

START_TEST(each_fate_is_reported_once_at_its_top)
{
	expect_one("smtp { location a; contact b; }", FINDING_INERT, "'smtp'");
	expect_one("\nprotocols { mstp { interface all; } }", FINDING_UNSUPPORTED,
	           "line 2: [edit protocols] 'mstp'");
	expect_one("set system host-nmae a", FINDING_UNSUPPORTED, "did you mean 'host-name'?");
	expect_one("set routing-instances a instance-type vpls", FINDING_UNSUPPORTED,
	           "'instance-type vpls'");
}
END_TEST

START_TEST(a_stanza_that_is_inert_may_hold_what_is_not)
{
	g_autoptr(report_t) report = report_new();

	ck_assert_ptr_null(tree_effective_from_text("set chassis cluster reth-count 2", report));
	expect_finding(report, FINDING_UNSUPPORTED, "[edit chassis] 'cluster'");
}
END_TEST

START_TEST(faults_are_reported_without_their_consequences)
{
	expect_one("set interfaces lo0 mtu 99999", FINDING_ERROR, "'mtu 99999': invalid value");
	expect_one("set system login user a full-name A", FINDING_ERROR,
	           "missing mandatory statement: 'class'");
	expect_one("set routing-options autonomous-system 0", FINDING_ERROR,
	           "expected an AS number");
	expect_one("set apply-groups g", FINDING_ERROR,
	           "'apply-groups g': the group is not defined");
	expect_one("set protocols bgp export none", FINDING_ERROR,
	           "'none' is not defined; add it under [edit policy-options]");
}
END_TEST

START_TEST(a_fault_in_a_group_is_traced_to_it)
{
	g_autoptr(report_t) report = report_new();

	ck_assert_ptr_null(tree_effective_from_text("groups { g { interfaces { <*> { mtu 1; } } } "
	                                            "} apply-groups g; interfaces { lo0; }",
	                                            report));

	const struct finding *finding =
		report_findings(report)->pdata[report_findings(report)->len - 1];
	ck_assert_int_eq(finding->kind, FINDING_ERROR);
	ck_assert_str_eq(finding->path, "interfaces lo0");
	ck_assert_str_eq(finding->source, "groups g interfaces <*> mtu");
}
END_TEST

START_TEST(a_statement_counts_as_read_only_once_a_backend_finds_it)
{
	g_autoptr(report_t) report = report_new();
	g_autoptr(tree_t) tree =
		tree_effective_from_text("system { host-name a; services { ssh; } }", report);
	g_autoptr(GPtrArray) trees = g_ptr_array_new();

	g_ptr_array_add(trees, tree);
	ck_assert_str_eq(node_string(tree_root(tree), "system host-name", NULL), "a");
	ck_assert_uint_eq(node_uint(tree_root(tree), "system services ssh port", 22), 22);

	g_auto(GStrv) unread = statements_never_read(trees);
	ck_assert(!g_strv_contains((const char *const *)unread, "system host-name"));
	ck_assert(g_strv_contains((const char *const *)unread, "system services ssh port"));
}
END_TEST

START_TEST(a_keyword_is_inactive_with_the_last_of_its_entries)
{
	expect_effective("interfaces { inactive: interface-set s { unit 1; }\n"
	                 "lo0 { inactive: hold-time up 0 down 0; inactive: strange 1 a 2; } }",
	                 "set interfaces lo0");
	expect_one("interfaces { ge-0/0/0 { unit 0 { family bridge {\n"
	           "inactive: vlan { members a; } } } } }",
	           FINDING_UNSUPPORTED, "bridge");
}
END_TEST

START_TEST(a_hidden_secret_loads_but_does_not_commit)
{
	expect_one("system { root-authentication {\n"
	           "encrypted-password /* SECRET-DATA */; ## SECRET-DATA\n} }",
	           FINDING_ERROR, "set it again");
	expect_one("set protocols bgp authentication-key /* SECRET-DATA */", FINDING_ERROR,
	           "set it again");
	expect_same(
		"security { ike { policy p { pre-shared-key ascii-text /* SECRET-DATA */; } } }\n"
		"class-of-service { /* ACCESS-DENIED */ };",
		"set security ike policy p pre-shared-key ascii-text \"/* SECRET-DATA */\"\n"
		"set class-of-service");
}
END_TEST

START_TEST(a_fault_in_an_interface_range_is_traced_to_it)
{
	g_autoptr(report_t) report = report_new();
	g_autoptr(tree_t) tree = load("set interfaces interface-range r member ge-0/0/1\n"
	                              "set interfaces interface-range r mtu 1");

	tree_unref(tree_effective(tree, report));

	const struct finding *finding = report_findings(report)->pdata[0];
	ck_assert_str_eq(finding->source, "interfaces interface-range r mtu");
	expect_printed(tree,
	               (struct print_options){.path = "interfaces ge-0/0/1", .inheritance = true},
	               "##\n## '1' was expanded from interface-range 'r'\n##\nmtu 1;\n");
}
END_TEST

int main(void)
{
	return RUN_TESTS(
		"effective", what_is_written_beats_an_inner_group_which_beats_an_outer_one,
		a_wildcard_makes_nothing_and_matches_what_other_groups_make,
		inherited_policies_follow_the_written_ones_and_leave_their_actions_alone,
		groups_may_apply_each_other_in_a_circle, savin_is_the_first_node_and_routing_engine,
		inheritance_is_shown_with_its_source, apply_path_gathers_prefixes,
		what_is_inactive_is_gone_however_wrong, backends_read_numbers_for_names,
		each_fate_is_reported_once_at_its_top, a_stanza_that_is_inert_may_hold_what_is_not,
		faults_are_reported_without_their_consequences, a_fault_in_a_group_is_traced_to_it,
		a_statement_counts_as_read_only_once_a_backend_finds_it,
		a_keyword_is_inactive_with_the_last_of_its_entries,
		a_hidden_secret_loads_but_does_not_commit,
		a_fault_in_an_interface_range_is_traced_to_it);
}
