#include "schema/language/secret.h"
#include "schema/type.h"
#include "tests/run_suite.h"

/* A type, a word, and what a backend reads; NULL if the word is refused. */
static const char *const examples[][3] = {
	{"uint", "010", "10"},
	{"uint", "4294967296"},
	{"uint", "-1"},
	{"uint", "+1"},
	{"uint", ""},
	{"name", "two words", "two words"},
	{"name", "two\nlines"},
	{"name", ""},
	{"hostname", "pe_1.example", "pe_1.example"},
	{"hostname", "-f"},
	{"hostname", "a b"},
	{"user-name", "ann", "ann"},
	{"user-name", ".."},
	{"user-name", "a:0"},
	{"ipv4-address", "10.0.0.1/32"},
	{"ipv4-address", "::1"},
	{"ipv6-address", "2001:DB8:0::1", "2001:db8::1"},
	{"ip-prefix", "172.16/12", "172.16.0.0/12"},
	{"ip-prefix", "10.0.0.1", "10.0.0.1/32"},
	{"ip-prefix", "/8"},
	{"port-name", "et-1/0/0:3", "et-1/0/0:3"},
	{"port-name", "ge-0/0"},
	{"port-name", "lo0\n"},
	{"unit-name", "irb", "irb.0"},
	{"unit-name", "lo0.x"},
	{"port-range", "ftp-data", "20"},
	{"port-range", "1024-2048", "1024-2048"},
	{"port-range", "9-8"},
	{"port-range", "65536"},
	{"ip-protocol", "udp", "17"},
	{"ip-protocol", "256"},
	{"as-number", "1.10", "65546"},
	{"as-number", "0"},
	{"area-id", "256", "0.0.1.0"},
	{"route-distinguisher", "65536:1", "65536L:1"},
	{"route-distinguisher", "1L:1", "1L:1"},
	{"route-distinguisher", "10.0.0.1:65536"},
	{"route-target", "target:65000:70000", "target:65000:70000"},
	{"route-target", "65000:1"},
	{"mac-address", "02:AB:00:00:00:01", "02:ab:00:00:00:01"},
	{"secret", "plain", "plain"},
	{"secret", "$9$"},
	{"secret", "$8$aes256-gcm$x"},
};

START_TEST(each_type_takes_its_words_and_refuses_others)
{
	for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
		g_autoptr(GError) error = NULL;
		g_autofree char *value = type_check(examples[i][0], NULL, examples[i][1], &error);

		ck_assert_msg(!g_strcmp0(value, examples[i][2]), "%s '%s' gave %s", examples[i][0],
		              examples[i][1], value);
		ck_assert(!value == !!error);
	}
}
END_TEST

START_TEST(a_secret_that_junos_wrote_is_read)
{
	g_autofree char *plain = secret_decode("$9$LbHX-wg4Z");

	ck_assert_pstr_eq(plain, "lc");
}
END_TEST

START_TEST(a_secret_is_hidden_and_comes_back)
{
	const char *plain = "longer than the seven ways of weighing: \"\u00e9\" ~";

	for (const char *tail = plain; *tail; tail = g_utf8_next_char(tail)) {
		g_autofree char *stored = secret_canonical(tail), *again = secret_canonical(stored);
		g_autofree char *decoded = secret_decode(stored);

		ck_assert(g_str_has_prefix(stored, "$9$"));
		ck_assert_str_eq(again, stored);
		ck_assert_pstr_eq(decoded, tail);
	}
}
END_TEST

int main(void)
{
	return RUN_TESTS("types", each_type_takes_its_words_and_refuses_others,
	                 a_secret_that_junos_wrote_is_read, a_secret_is_hidden_and_comes_back);
}
