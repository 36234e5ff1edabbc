/* A first configuration, from what a cloud or a cidata volume offers. */
#include "appliance/boot/seed.h"
#include "tests/run_suite.h"

#define KEY "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJk0a7kqkS3b1yH0c0d8Zt9pU3cW4mT0x1Qh2n5v6R7s"

static char *configure(const char *user_data, const char *meta_data, GError **error)
{
	g_autoptr(GBytes) bytes = user_data ? g_bytes_new(user_data, strlen(user_data)) : NULL;

	return seed_configuration(&(struct seed){"a test", bytes, (char *)meta_data}, error);
}

START_TEST(keys_alone_are_added_to_the_factory_default)
{
	const char *seeds[][2] = {
		{NULL, KEY " laptop"},
		{"\n", "{\"public-keys\": [\"" KEY "\"]}"},
		{"\xef\xbb\xbf#cloud-config\r\nssh_authorized_keys:\r\n  - '" KEY " a \"b\"'\r\n",
	         NULL},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++) {
		g_autofree char *text = configure(seeds[i][0], seeds[i][1], NULL);
		ck_assert_ptr_nonnull(text);
		ck_assert(strstr(text, "user admin") && strstr(text, "\"" KEY "\"") &&
		          strstr(text, "fxp0"));
	}
}

START_TEST(a_key_in_a_configuration_stays_with_its_own_user)
{
	g_autofree char *text = configure(
		"set system login user guest class read-only authentication ssh-ed25519 \"" KEY
		"\"",
		"", NULL);

	ck_assert(strstr(text, "user guest") && !strstr(text, "admin") && !strstr(text, "fxp0"));
}

START_TEST(a_configuration_that_would_not_commit_is_refused_with_its_cause)
{
	g_autoptr(GError) error = NULL;

	ck_assert_ptr_null(
		configure("set security zones security-zone a screen absent", KEY, &error));
	ck_assert_ptr_nonnull(strstr(error->message, "absent"));
}

int main(void)
{
	return RUN_TESTS("seed", keys_alone_are_added_to_the_factory_default,
	                 a_key_in_a_configuration_stays_with_its_own_user,
	                 a_configuration_that_would_not_commit_is_refused_with_its_cause);
}
