#include "common/array.h"
#include "schema/complete.h"
#include "tests/unit/schema/helpers.h"

static const char configuration[] = "set system root-authentication encrypted-password hush\n"
				    "set interfaces ge-0/0/0 unit 5\n"
				    "set security zones security-zone trust\n"
				    "set security zones security-zone \"two words\"\n"
				    "set snmp location here\n"
				    "set security policies from-zone a to-zone b policy p\n"
				    "set security policies from-zone a to-zone b policy q\n";

static void expect_words(GPtrArray *completions, const char *expected)
{
	g_autoptr(GString) words = g_string_new(NULL);

	array_foreach(struct completion, completion, completions)
		g_string_append_printf(words, "%s%s", words->len ? " " : "", completion->word);
	g_ptr_array_unref(completions);
	ck_assert_str_eq(words->str, expected);
}

static void expect_completions(const char *level, const char *line, const char *expected)
{
	g_autoptr(tree_t) tree = load(configuration);

	expect_words(complete_line(tree, level, line), expected);
}

START_TEST(keywords_complete_after_abbreviations)
{
	expect_completions(NULL, "set routing-", "routing-instances routing-options");
	expect_completions(NULL, "set sys serv ssh root-login d", "deny deny-password");
	expect_completions("interfaces ge-0/0/0", "set disable desc", "description");
	expect_completions("security policies", "set from-zone a ", "to-zone");
	expect_completions(NULL, "set nonsense ", "");
}
END_TEST

START_TEST(the_users_own_names_complete)
{
	expect_completions("security policies", "set from-zone t",
	                   "<from-zone-name> \"two words\" trust");
	expect_completions(NULL, "set routing-instances a interface g", "<name> ge-0/0/0.5");
	expect_completions(NULL, "show snmp l", "location");
	expect_completions(NULL, "set apply-groups [ a b", "<apply-groups>");
}
END_TEST

START_TEST(only_what_is_there_can_be_deleted_or_moved)
{
	expect_completions("system", "delete ", "<[Enter]> root-authentication");
	expect_completions(ZONE_PAIR, "insert policy q ", "after before");
	expect_completions(ZONE_PAIR, "insert policy q before ", "policy");
	expect_completions(ZONE_PAIR, "insert policy q before policy ", "<name> p q");
}
END_TEST

START_TEST(secrets_never_complete)
{
	g_autoptr(tree_t) tree = load(configuration);

	expect_completions("system root-authentication", "show encrypted-password ",
	                   "<[Enter]> <encrypted-password>");
	expect_words(complete_names(tree, "system root-authentication encrypted-password", ""), "");
}
END_TEST

START_TEST(operational_commands_get_names_by_path)
{
	g_autoptr(tree_t) tree = load(configuration);

	expect_words(complete_names(tree, "security zones security-zone", "tr"), "trust");
	expect_words(complete_names(tree, "no such path", ""), "");
}
END_TEST

START_TEST(apropos_searches_names_and_help)
{
	expect_words(complete_apropos("system", "root-login"), "services ssh root-login");
}
END_TEST

int main(void)
{
	return RUN_TESTS("completing", keywords_complete_after_abbreviations,
	                 the_users_own_names_complete, only_what_is_there_can_be_deleted_or_moved,
	                 secrets_never_complete, operational_commands_get_names_by_path,
	                 apropos_searches_names_and_help);
}
