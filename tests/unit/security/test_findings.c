/* What commit refuses, and what it warns of. */
#include "tests/unit/security/helpers.h"

// clang-format off
#define PERMIT(name, source, destination, application) \
	POLICY(OUTBOUND, name, source, destination, application, "permit")
#define APPLICATION "set applications application "
#define BLUE "set routing-instances blue instance-type vrf\n"

static const char *const refusals[][2] = {
	{PERMIT("web", "office", "any", "any"),
	 "policy web match] 'source-address office': 'office' is not defined; add it under "
	 "[edit security address-book global]"},
	{PERMIT("web", "any", "any", "junos-htpp"), "'junos-htpp' is not defined"},
	{POLICY("from-zone lan to-zone wna", "web", "any", "any", "any", "permit"),
	 "zone 'wna' is not defined"},
	{"set security zones security-zone dmz address-book address far 192.0.2.1/32\n"
	 PERMIT("web", "far", "any", "any"), "'far' is not defined"},
	{"set security policies global policy p then deny\n", "has no destination-address"},
	{"set security policies global policy p match application any\n", "has no action"},
	{PERMIT("p", "any", "any", "any") "set security policies " OUTBOUND " policy p match dynamic-application junos:SSH\n",
	 "cannot match by dynamic-application"},
	{PERMIT("p", "any", "any", "any") "set security policies " OUTBOUND " policy p match source-address-excluded\n",
	 "leaves nothing to match"},
	{"set security zones security-zone wan interfaces ge-0/0/0.0\n", "already in zone lan"},
	{"set security zones security-zone wan interfaces ge-0/0/9.0\n", "'ge-0/0/9.0' is not defined"},
	{"set interfaces fxp0 unit 0\nset security zones security-zone wan interfaces fxp0.0\n",
	 "for management only"},
	{"set security zones security-zone far vrf red\n", "'red' is not defined"},
	{BLUE "set security zones security-zone wan vrf blue\n", "either interfaces or VRFs"},
	{BLUE "set security zones security-zone a vrf blue\nset security zones security-zone b vrf blue\n",
	 "blue is already in zone a"},
	{ADDRESS "address-set a address-set b\n" ADDRESS "address-set b address-set a\n",
	 "'a' is a member of itself"},
	{ADDRESS "address-set a address nobody\n", "'nobody' is not defined"},
	{ADDRESS "address any 10.0.0.0/8\n", "reserved name"},
	{ADDRESS "address r range-address 10.0.0.9 to 10.0.0.1\n", "starts at 10.0.0.9"},
	{ADDRESS "address w wildcard-address 10.0.0.1/8\n", "not an IPv4 address and mask"},
	{"set applications application-set a application-set a\n", "'a' is a member of itself"},
	{APPLICATION "web destination-port 80\n", "'web' has no protocol"},
	{APPLICATION "tunnel protocol gre destination-port 80\n", "no ports in protocol 47"},
	{APPLICATION "echo protocol udp icmp-type 8\n", "set protocol icmp"},
};

START_TEST(each_mistake_is_named_with_its_way_out)
{
	for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
		g_autofree char *config = g_strconcat(THREE_ZONES, refusals[i][0], NULL);
		assert_finding(config, refusals[i][1]);
	}
}

START_TEST(one_commit_reports_every_mistake)
{
	const char *config = THREE_ZONES PERMIT("a", "first", "second", "third");

	assert_finding(config, "'first'");
	assert_finding(config, "'second'");
	assert_finding(config, "'third'");
}

#define BOOK THREE_ZONES \
	ADDRESS "address net 10.0.0.0/24\n" ADDRESS "address host 10.0.0.5/32\n" \
	ADDRESS "address far 10.9.0.0/24\n"
#define EXCLUDING(name) "set security policies " OUTBOUND " policy " name " match source-address-excluded\n"

START_TEST(a_policy_that_can_never_match_is_warned_of)
{
	assert_finding(BOOK PERMIT("wide", "net", "any", "junos-tcp-any")
	               PERMIT("narrow", "host", "far", "[ junos-ssh junos-http ]"),
	               "policy narrow is shadowed by policy wide");
	assert_finding(BOOK PERMIT("wide", "host", "any", "any") EXCLUDING("wide")
	               PERMIT("narrow", "net", "any", "any") EXCLUDING("narrow"),
	               "policy narrow is shadowed by policy wide");
}

START_TEST(a_policy_that_can_still_match_is_not)
{
	static const char *const configs[] = {
		BOOK PERMIT("a", "host", "any", "any") PERMIT("b", "net", "any", "any"),
		BOOK PERMIT("a", "net", "any", "any") PERMIT("b", "[ host far ]", "any", "any"),
		BOOK PERMIT("a", "any", "any", "junos-tcp-any") PERMIT("b", "any", "any", "any"),
		BOOK PERMIT("a", "any-ipv4", "any", "any") PERMIT("b", "any", "any", "any"),
		BOOK PERMIT("a", "net", "any", "any") PERMIT("b", "host", "any", "any") EXCLUDING("b"),
		BOOK PERMIT("a", "any", "any", "any") POLICY("global", "b", "any", "any", "any", "deny"),
	};

	for (size_t i = 0; i < G_N_ELEMENTS(configs); i++) {
		g_autofree char *found = findings_of(configs[i]);
		ck_assert_str_eq(found, "");
	}
}
// clang-format on

START_TEST(sets_that_share_members_do_not_double_at_each_level)
{
	g_autoptr(GString) config = g_string_new(
		THREE_ZONES "set applications application-set s0 application junos-ssh\n");

	for (int level = 1; level < 50; level++)
		g_string_append_printf(
			config,
			"set applications application-set t%1$d application-set s%2$d\n"
			"set applications application-set s%1$d application-set s%2$d\n"
			"set applications application-set s%1$d application-set t%1$d\n",
			level, level - 1);
	g_autoptr(GBytes) plan = plan_of(config->str);
	ck_assert_uint_lt(g_bytes_get_size(plan), 100000);
}

START_TEST(sets_nested_too_deeply_are_refused)
{
	g_autoptr(GString) config = g_string_new(THREE_ZONES);

	for (int level = 0; level < 100; level++)
		g_string_append_printf(config, ADDRESS "address-set s%d address-set s%d\n", level,
		                       level + 1);
	assert_finding(config->str, "nested more than 64 deep");
}

START_TEST(a_firewall_with_no_zones_is_warned_of)
{
	assert_finding("set security alg ftp disable\n", "nothing passes");
}

int main(void)
{
	return RUN_TESTS("findings", each_mistake_is_named_with_its_way_out,
	                 one_commit_reports_every_mistake,
	                 a_policy_that_can_never_match_is_warned_of,
	                 a_policy_that_can_still_match_is_not,
	                 sets_that_share_members_do_not_double_at_each_level,
	                 sets_nested_too_deeply_are_refused, a_firewall_with_no_zones_is_warned_of);
}
