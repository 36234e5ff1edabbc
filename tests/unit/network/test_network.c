#include "common/array.h"
#include "network/network.h"
#include "schema/load.h"
#include "tests/run_suite.h"

#define PORT "set interfaces ge-0/0/0 "
#define ADDRESS PORT "unit 0 family inet address "
#define ROUTER(name) "set routing-instances " name " instance-type virtual-router "

struct reading {
	struct report *report;
	struct tree *tree;
	struct network *network;
};

typedef struct reading reading_t;

static struct reading read_network(const char *text, const struct network *previous)
{
	struct reading reading = {.report = report_new()};

	reading.tree = tree_effective_from_text(text, reading.report);
	ck_assert_msg(reading.tree, "%s", report_errors_text(reading.report));
	reading.network = network_read(tree_root(reading.tree), previous, reading.report);
	return reading;
}

static void reading_clear(struct reading *reading)
{
	network_free(reading->network);
	tree_unref(reading->tree);
	report_free(reading->report);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reading_t, reading_clear)

static GString *vrfs(unsigned first, unsigned count)
{
	GString *text = g_string_new(NULL);

	for (unsigned i = first; i < first + count; i++)
		g_string_append_printf(text, "set routing-instances tenant-%u instance-type vrf\n",
		                       i);
	return text;
}

START_TEST(what_cannot_work_is_refused_with_its_cause)
{
	static const struct {
		const char *text, *cause;
	} cases[] = {
		{PORT "unit 0 vlan-id 5", "needs 'vlan-tagging'"},
		{PORT "vlan-tagging unit 5", "needs a 'vlan-id'"},
		{PORT "unit 5", "takes only unit 0"},
		{PORT "vlan-tagging unit 1 vlan-id 5\n" PORT "unit 2 vlan-id 5",
	         "VLAN 5 already belongs to ge-0/0/0.1"},
		{PORT "mtu 1293 unit 0 family inet6", "'mtu' of 1294"},
		{"set interfaces lo0 unit 0 family inet dhcp", "no link"},
		{ADDRESS "10.0.0.255/24", "broadcast address"},
		{ADDRESS "224.0.0.1/24", "multicast"},
		{ADDRESS "10.0.0.1/24 primary\n" ADDRESS "10.0.1.1/24 primary", "has a primary"},
		{ADDRESS "10.0.0.1/24\nset interfaces lo0 unit 0 family inet address 10.0.0.1/32",
	         "already an address of ge-0/0/0.0"},
		{"set interfaces st0 unit 0", "Savin has Ethernet ports"},
		{"set interfaces lo0 unit 0\nset interfaces lo0 unit 1", "takes one lo0 unit"},
		{ROUTER("a") "interface ge-0/0/0.0", "not defined"},
		{PORT
	         "unit 0\n" ROUTER("a") "interface ge-0/0/0.0\n" ROUTER("b") "interface ge-0/0/0",
	         "already in routing instance a"},
		{"set interfaces fxp0 unit 0\n" ROUTER("a") "interface fxp0.0", "but mgmt_junos"},
		{ROUTER("master"), "names the default instance"},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_auto(reading_t) reading = read_network(cases[i].text, NULL);
		g_autofree char *errors = report_errors_text(reading.report);
		ck_assert_msg(strstr(errors, cases[i].cause), "%s\ngave: %s", cases[i].text,
		              errors);
	}
}
END_TEST

START_TEST(a_units_mtu_leaves_out_the_layer_2_header)
{
	g_auto(reading_t) reading =
		read_network(PORT "vlan-tagging unit 1 vlan-id 1\n"
	                          "set interfaces ge-0/0/1 vlan-tagging mtu 9192 unit 1 vlan-id 1\n"
	                          "set interfaces ge-0/0/2 mtu 9192 unit 0",
	                     NULL);

	ck_assert_uint_eq(network_unit(reading.network, "ge-0/0/0.1")->port->mtu, 1518);
	ck_assert_uint_eq(network_unit(reading.network, "ge-0/0/0.1")->mtu, 1500);
	ck_assert_uint_eq(network_unit(reading.network, "ge-0/0/1.1")->mtu, 9174);
	ck_assert_uint_eq(network_unit(reading.network, "ge-0/0/2.0")->mtu, 9178);
}
END_TEST

START_TEST(the_lowest_address_is_primary_unless_another_is_marked)
{
	g_auto(reading_t) plain = read_network(ADDRESS "10.0.9.1/24\n" ADDRESS "10.0.1.1/24", NULL);
	g_auto(reading_t) marked =
		read_network(ADDRESS "10.0.9.1/24 primary\n" ADDRESS "10.0.1.1/24", NULL);

	ck_assert_uint_eq(unit_address(plain.network->units->pdata[0], AF_INET)->bytes[2], 1);
	ck_assert_uint_eq(unit_address(marked.network->units->pdata[0], AF_INET)->bytes[2], 9);
}
END_TEST

START_TEST(a_vrf_keeps_a_label_of_its_own_while_others_come_and_go)
{
	for (unsigned first = 0; first < 20 * MAX_INSTANCES; first += MAX_INSTANCES) {
		g_autoptr(GString) old_text = vrfs(first, MAX_INSTANCES);
		g_autoptr(GString) new_text = vrfs(first + MAX_INSTANCES / 2, MAX_INSTANCES);
		g_auto(reading_t) old = read_network(old_text->str, NULL);
		g_auto(reading_t) new = read_network(new_text->str, old.network);

		ck_assert(!report_failed(new.report));
		array_foreach(struct network_instance, a, new.network->instances) {
			unsigned mismatches = 0;
			array_foreach(struct network_instance, b, old.network->instances)
				mismatches += (a->table_label == b->table_label) !=
				              g_str_equal(a->name, b->name);
			array_foreach(struct network_instance, b, new.network->instances)
				mismatches += a != b && (a->table_label == b->table_label ||
				                         g_str_equal(a->linux_name, b->linux_name));
			ck_assert_uint_eq(mismatches, 0);
		}
	}
}
END_TEST

START_TEST(one_instance_past_the_limit_is_refused)
{
	g_autoptr(GString) text = vrfs(0, MAX_INSTANCES + 1);
	g_auto(reading_t) reading = read_network(text->str, NULL);
	g_autofree char *errors = report_errors_text(reading.report);

	ck_assert_ptr_nonnull(strstr(errors, "the limit is 256 routing instances"));
}
END_TEST

int main(void)
{
	return RUN_TESTS("network", what_cannot_work_is_refused_with_its_cause,
	                 a_units_mtu_leaves_out_the_layer_2_header,
	                 the_lowest_address_is_primary_unless_another_is_marked,
	                 a_vrf_keeps_a_label_of_its_own_while_others_come_and_go,
	                 one_instance_past_the_limit_is_refused);
}
