/* What commit refuses of DHCP, and what is made of a stranger's lease. */
#include "dhcp/backend.h"
#include "network/lease.h"
#include "schema/load.h"
#include "tests/run_suite.h"

#include <glib/gstdio.h>

#define UNITS                                                                                      \
	"set interfaces ge-0/0/0 unit 0 family inet dhcp\n"                                        \
	"set interfaces ge-0/0/1 unit 0 family inet address 10.0.1.1/24\n"
#define POOL "set access address-assignment pool lan family inet "
#define SERVER                                                                                     \
	UNITS POOL "network 10.0.1.0/24\n"                                                         \
		   "set system services dhcp-local-server group lan interface ge-0/0/1.0\n"
#define HOST(name, address)                                                                        \
	POOL "host " name " hardware-address 02:00:00:00:00:01 ip-address " address "\n"
#define OPTION POOL "dhcp-attributes option "
#define OLDER UNITS "set system services dhcp pool 10.0.1.0/24 "
#define IDENTIFIER "set interfaces ge-0/0/0 unit 0 family inet dhcp client-identifier "
#define RELAY "set forwarding-options dhcp-relay "

static const char *const refused[][2] = {
	{SERVER POOL "range r low 10.0.1.9 high 10.0.2.9", "outside the pool's network"},
	{SERVER POOL "range r low 10.0.1.9 high 10.0.1.8", "'low' is above 'high'"},
	{SERVER POOL "host h hardware-address 02:00:00:00:00:01 ip-address 10.0.1.9\n" POOL
                     "excluded-address 10.0.1.9",
         "already reserved"},
	{SERVER HOST("h", "10.0.1.1"), "the router's own address"},
	{SERVER HOST("h", "10.0.1.255"), "not the address of a host"},
	{SERVER POOL "range r low 10.0.1.0 high 10.0.1.0", "not the address of a host"},
	{SERVER HOST("h", "10.0.1.8") HOST("again", "10.0.1.9"), "already has an address"},
	{SERVER OPTION "42 string time", "holds addresses"},
	{SERVER OPTION "42 hex-string 0a0001", "holds addresses"},
	{SERVER OPTION "43 byte-stream \"1 256\"", "numbers up to 255"},
	{RELAY "dhcpv6 group g interface ge-0/0/1.0", "must name a 'server-group'"},
	{SERVER OPTION "15 byte 1", "holds text"},
	{SERVER OPTION "119 hex-string 0161c0", "holds text"},
	{SERVER POOL "dhcp-attributes option 54 ip-address 10.0.1.1", "sets option 54 itself"},
	{SERVER POOL "dhcp-attributes option 43 hex-string 123", "pairs of hexadecimal digits"},
	{SERVER "set system services dhcp pool 10.0.0.0/16", "overlaps another pool"},
	{SERVER "set system services dhcp-local-server group lan interface ge-0/0/0.0",
         "an IPv4 address of its own"},
	{UNITS "set system services dhcp-local-server group lan interface ge-0/0/1.0",
         "nothing to lease"},
	{UNITS "set system services dhcp static-binding 02:00:00:00:00:01 fixed-address 10.9.9.9",
         "in no pool"},
	{SERVER POOL "excluded-range r low 10.0.1.9 high 10.0.2.9", "outside the pool's network"},
	{SERVER POOL "dhcp-attributes server-identifier 10.0.1.2", "not an address of this"},
	{SERVER POOL "dhcp-attributes option 2 integer 1h", "give a number"},
	{UNITS "set interfaces ge-0/0/0 unit 0 family inet dhcp client-identifier ascii a",
         "from 2 to"},
	{UNITS IDENTIFIER "hexadecimal 010x", "pairs of hexadecimal digits"},
	{UNITS "set forwarding-options helpers bootp interface ge-0/0/1.0", "nowhere to relay to"},
	{UNITS RELAY "group g interface ge-0/0/1.0", "must name a 'server-group'"},
	{SERVER RELAY "server-group s 10.9.9.9\n" RELAY
                      "group g active-server-group s interface ge-0/0/1.0",
         "already has a DHCP server"},
	{UNITS "set system services dns dns-proxy interface ge-0/0/1.0\n"
               "set system services dns dns-proxy default-domain a/b forwarders 10.9.9.9",
         "a domain is like"},
};

static const char *const doubtful[][2] = {
	{SERVER POOL "dhcp-attributes router 10.0.2.1", "is outside 10.0.1.0/24"},
	{SERVER POOL "network 10.0.2.0/24", "only relayed clients"},
	{UNITS "set system services dhcp pool 10.0.2.0/24", "only relayed clients"},
};

static const char *const planned[][2] = {
	{SERVER POOL "dhcp-attributes router 10.0.1.7", "id:excluded-10.0.1.7,10.0.1.7"},
	{SERVER "set interfaces ge-0/0/1 unit 0 family inet address 10.0.1.8/24",
         "id:excluded-10.0.1.8,10.0.1.8"},
	{OLDER "default-lease-time 900 maximum-lease-time 600", "255.255.255.0,600"},
	{OLDER "default-lease-time 900 maximum-lease-time infinite", "255.255.255.0,900"},
};

static const char *const spelled[][2] = {
	{UNITS IDENTIFIER "hexadecimal 01C0", "clientid 01:c0"},
	{UNITS IDENTIFIER "ascii ab", "clientid 61:62"},
	{SERVER OPTION "43 hex-string 0104C0", "43,01:04:c0"},
	{SERVER OPTION "43 byte-stream \"1  192\"", "43,01:c0"},
	{SERVER OPTION "43 hex-string 10", "43,16b"},
	{SERVER OPTION "2 integer -2", "2,ff:ff:ff:fe"},
};

/* The daemons' settings, as text. */
static char *prepare(const char *lines, struct report *report)
{
	g_autoptr(tree_t) tree = tree_effective_from_text(lines, report);
	ck_assert_msg(tree, "%s does not load", lines);

	g_autoptr(network_t) network = network_read(tree_root(tree), NULL, report);
	g_autoptr(GBytes) input = dhcp_prepare(tree_root(tree), network, report);
	return g_strndup(g_bytes_get_data(input, NULL), g_bytes_get_size(input));
}

static void assert_holds(const char *text, const char *part)
{
	ck_assert_msg(strstr(text, part), "no \"%s\" in: %s", part, text);
}

START_TEST(impossible_settings_are_refused)
{
	for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
		g_autoptr(report_t) report = report_new();

		g_free(prepare(refused[i][0], report));

		g_autofree char *errors = report_errors_text(report);
		assert_holds(errors, refused[i][1]);
	}
}

START_TEST(doubtful_settings_get_a_warning)
{
	for (size_t i = 0; i < G_N_ELEMENTS(doubtful); i++) {
		g_autoptr(report_t) report = report_new();

		g_free(prepare(doubtful[i][0], report));
		ck_assert(!report_failed(report));
		ck_assert_uint_eq(report_findings(report)->len, 1);

		const struct finding *warning = report_findings(report)->pdata[0];
		assert_holds(warning->message, doubtful[i][1]);
	}
}

static void expect_setting(const char *lines, const char *setting)
{
	g_autoptr(report_t) report = report_new();
	g_autofree char *settings = prepare(lines, report);

	ck_assert(!report_failed(report));
	assert_holds(settings, setting);
}

START_TEST(no_lease_takes_a_routers_address_or_outlasts_the_maximum)
{
	for (size_t i = 0; i < G_N_ELEMENTS(planned); i++)
		expect_setting(planned[i][0], planned[i][1]);
}

START_TEST(bytes_reach_the_daemons_as_they_were_given)
{
	for (size_t i = 0; i < G_N_ELEMENTS(spelled); i++)
		expect_setting(spelled[i][0], spelled[i][1]);
}

/* The address that ge-0/0/0.0 gets from this lease, then its gateway, name servers and domain. */
static void expect_lease(const char *lines, const char *expected)
{
	g_autoptr(report_t) report = report_new();
	g_autoptr(tree_t) tree = tree_effective_from_text(UNITS, report);
	g_autoptr(network_t) network = network_read(tree_root(tree), NULL, report);
	const struct network_unit *unit = network_unit(network, "ge-0/0/0.0");
	g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
	g_autofree char *path = g_build_filename(folder, unit->linux_name, NULL);
	g_autofree char *text = g_strconcat("[lease]\n", lines, NULL), *found = NULL;

	g_file_set_contents(path, text, -1, NULL);
	network_adopt_leases(network, folder);
	ck_assert(!network_leases_changed(network, folder));
	g_remove(path);
	ck_assert(network_leases_changed(network, folder));
	g_rmdir(folder);

	g_autofree char *servers = g_strjoinv(",", unit->lease->name_servers);
	if (unit_address(unit, AF_INET))
		found = g_strjoin("|", ip_prefix_text(unit_address(unit, AF_INET)).text,
		                  ip_address_text(AF_INET, unit->lease->gateway.bytes).text,
		                  servers, unit->lease->domain, NULL);
	ck_assert_pstr_eq(found, expected);
}

START_TEST(only_the_usable_parts_of_a_lease_are_taken)
{
	expect_lease(
		"new_ip_address=192.0.2.9\nnew_subnet_cidr=24\nnew_routers=192.0.2.1 192.0.2.2\n"
		"new_domain_name_servers=192.0.2.3 192.0.2.4\nnew_domain_name=example.net",
		"192.0.2.9/24|192.0.2.1|192.0.2.3,192.0.2.4|example.net");
	expect_lease("new_ip_address=192.0.2.9\nnew_subnet_cidr=32\nnew_routers=224.0.0.1\n"
	             "new_domain_name_servers=127.0.0.1 x\nnew_domain_name=a\\nb",
	             "192.0.2.9/32|0.0.0.0|");
	expect_lease("new_ip_address=10.0.1.9\nnew_subnet_cidr=25", NULL);
	expect_lease("new_ip_address=10.9.9.9\nnew_subnet_cidr=8", NULL);
	expect_lease("new_ip_address=127.0.0.9\nnew_subnet_cidr=8", NULL);
	expect_lease("nonsense", NULL);
}

int main(void)
{
	return RUN_TESTS("dhcp", impossible_settings_are_refused, doubtful_settings_get_a_warning,
	                 bytes_reach_the_daemons_as_they_were_given,
	                 no_lease_takes_a_routers_address_or_outlasts_the_maximum,
	                 only_the_usable_parts_of_a_lease_are_taken);
}
