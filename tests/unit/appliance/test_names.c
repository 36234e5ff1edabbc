/* A port's name stays with its card, whatever happens around it. */
#include "appliance/boot/nics.h"
#include "common/array.h"
#include "tests/run_suite.h"

/* `cards` are "MAC@ADDRESS" in bus order. `expected` is their names, then "lost" and those. */
static void assert_boot(json_t *settings, const char *cards, const char *expected)
{
	g_auto(GStrv) words = g_strsplit_set(cards, " @", 0);
	g_autoptr(GPtrArray) nics = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GString) names = g_string_new(NULL);

	for (char **word = words; *word; word += 2) {
		struct nic nic = {.mac = word[0], .address = word[1]};
		g_ptr_array_add(nics, g_memdup2(&nic, sizeof nic));
	}
	g_auto(GStrv) lost = nics_name(nics, settings);
	array_foreach(struct nic, nic, nics)
		g_string_append_printf(names, "%s ", nic_name(nic));
	for (char **name = lost; *name; name++)
		g_string_append_printf(names, "lost %s ", *name);
	ck_assert_str_eq(g_strchomp(names->str), expected);
}

static json_t *first_boot(void)
{
	json_t *settings = settings_new();

	assert_boot(settings, "m@3 a@4 b@5", "fxp0 ge-0/0/0 ge-0/0/1");
	return settings;
}

START_TEST(a_card_added_in_front_renames_nothing)
{
	g_autoptr(json_t) settings = first_boot();

	assert_boot(settings, "new@3 m@4 a@5 b@6", "ge-0/0/2 fxp0 ge-0/0/0 ge-0/0/1");
}

START_TEST(a_replaced_card_takes_the_name_of_its_slot)
{
	g_autoptr(json_t) settings = first_boot();

	assert_boot(settings, "m@3 spare@4 b@5", "fxp0 ge-0/0/0 ge-0/0/1");
	assert_boot(settings, "m@3 b@4 spare@5", "fxp0 ge-0/0/1 ge-0/0/0");
}

START_TEST(an_absent_card_keeps_its_name_for_its_return)
{
	g_autoptr(json_t) settings = first_boot();

	assert_boot(settings, "m@3 b@4 other@9", "fxp0 ge-0/0/1 ge-0/0/2 lost ge-0/0/0");
	assert_boot(settings, "m@3 b@4 other@9", "fxp0 ge-0/0/1 ge-0/0/2");
	assert_boot(settings, "m@3 a@4 b@5 other@9", "fxp0 ge-0/0/0 ge-0/0/1 ge-0/0/2");
}

START_TEST(cards_with_one_mac_get_different_names)
{
	g_autoptr(json_t) settings = settings_new();

	for (unsigned boot = 0; boot < 2; boot++)
		assert_boot(settings, "m@3 same@4 same@5", "fxp0 ge-0/0/0 ge-0/0/1");
}

int main(void)
{
	return RUN_TESTS("names", a_card_added_in_front_renames_nothing,
	                 a_replaced_card_takes_the_name_of_its_slot,
	                 an_absent_card_keeps_its_name_for_its_return,
	                 cards_with_one_mac_get_different_names);
}
