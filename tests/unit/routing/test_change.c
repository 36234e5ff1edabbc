#include "routing/frr/change.h"
#include "tests/run_suite.h"

static void expect_change(const char *old_text, const char *new_text, const char *expected)
{
	g_autoptr(stanza_t) old = stanza_parse(old_text), new = stanza_parse(new_text);
	g_autoptr(GPtrArray) commands = change_commands(old, new);

	g_ptr_array_add(commands, NULL);
	g_autofree char *joined = g_strjoinv("; ", (char **)commands->pdata);
	ck_assert_str_eq(joined, expected);
}

#define PEER "router bgp 1\n neighbor a remote-as\t2\n"

START_TEST(text_survives_a_round_trip)
{
	const char *text = "bgpd\n router bgp 1\n  timers\t1 3\n  address-family x\n   y\nldpd\n";
	g_autoptr(stanza_t) tree = stanza_parse(text);
	g_autofree char *again = stanza_text(tree);

	ck_assert_str_eq(again, text);
}

START_TEST(equal_configurations_need_no_command)
{
	expect_change(PEER, PEER, "");
}

START_TEST(a_value_is_replaced_and_not_undone)
{
	expect_change(PEER " neighbor a description\told\n", PEER " neighbor a description\tnew\n",
	              "router bgp 1; neighbor a description new; exit");
}

START_TEST(commands_are_undone_backwards)
{
	expect_change(PEER " address-family v\n  neighbor a activate\n no bgp thing\n",
	              "router bgp 1\n",
	              "router bgp 1; address-family v; no neighbor a activate; exit; bgp thing; "
	              "no neighbor a remote-as; exit");
}

START_TEST(a_vrf_gives_up_its_label_and_goes_before_the_default_instance)
{
	expect_change(
		"router bgp 1\nrouter bgp 1 vrf v\n address-family u\n  label vpn export\t9\n", "",
		"router bgp 1 vrf v; address-family u; no label vpn export; exit; exit; "
		"no router bgp 1 vrf v; no router bgp 1");
}

START_TEST(interfaces_and_vrfs_are_only_emptied)
{
	expect_change("vrf v\n ip route r\ninterface i vrf v\n ip ospf cost\t1\n", "",
	              "interface i vrf v; no ip ospf cost; exit; vrf v; no ip route r; exit");
}

START_TEST(a_block_is_remade_for_a_new_identity)
{
	expect_change("mpls ldp ! 1\n ordered-control\n", "mpls ldp ! 2\n ordered-control\n",
	              "no mpls ldp; mpls ldp; ordered-control; exit");
}

START_TEST(a_neighbour_is_never_without_its_policy)
{
	expect_change(
		PEER " neighbor a route-map _ in\tpolicy-1\nroute-map policy-1 deny 1\n",
		PEER " neighbor a route-map _ in\tpolicy-2\nroute-map policy-2 deny 1\n",
		"route-map policy-2 deny 1; exit; router bgp 1; neighbor a route-map policy-2 in; "
		"exit; no route-map policy-1 deny 1");
	expect_change(PEER " neighbor a route-map _ in\tpolicy-1\n", PEER,
	              "router bgp 1; no neighbor a route-map policy-1 in; exit");
}

START_TEST(a_command_that_frr_kept_is_noticed)
{
	g_autoptr(stanza_t) old = stanza_parse(PEER " neighbor a passive\n"),
			    new = stanza_parse(PEER);
	g_autoptr(stanza_t) kept = stanza_parse("!\nrouter bgp 1\n neighbor a passive\nexit\n");
	g_autoptr(stanza_t) clean =
		stanza_parse("!\nrouter bgp 1\n neighbor a remote-as 2\nexit\n");

	ck_assert_str_eq(change_leftover(old, new, kept)->key, "neighbor a passive");
	ck_assert_ptr_null(change_leftover(old, new, clean));
}

int main(void)
{
	return RUN_TESTS("change", text_survives_a_round_trip, equal_configurations_need_no_command,
	                 a_value_is_replaced_and_not_undone, commands_are_undone_backwards,
	                 a_vrf_gives_up_its_label_and_goes_before_the_default_instance,
	                 interfaces_and_vrfs_are_only_emptied, a_block_is_remade_for_a_new_identity,
	                 a_neighbour_is_never_without_its_policy,
	                 a_command_that_frr_kept_is_noticed);
}
