#include "common/ip.h"
#include "tests/run_suite.h"

static struct ip_prefix prefix(const char *text)
{
	struct ip_prefix result;

	ck_assert_msg(ip_parse(text, &result), "%s was refused", text);
	return result;
}

static bool contains(const char *outer, const char *inner)
{
	struct ip_prefix a = prefix(outer), b = prefix(inner);

	return ip_contains(&a, &b);
}

START_TEST(a_bare_address_has_its_full_length)
{
	ck_assert_uint_eq(prefix("192.0.2.1").length, 32);
	ck_assert_uint_eq(prefix("2001:db8::1").length, 128);
}
END_TEST

START_TEST(malformed_prefixes_are_refused)
{
	const char *bad[] = {"",       "10.0.0.256", "10.0.0.0/33", "10.0.0.0/",
	                     "::/129", "::/-1",      "a/8"};
	struct ip_prefix result;

	for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
		ck_assert_msg(!ip_parse(bad[i], &result), "%s was accepted", bad[i]);
}
END_TEST

START_TEST(a_network_has_no_host_bits)
{
	struct ip_prefix address = prefix("10.1.255.255/17"), network = ip_network(&address);
	struct ip_text text = ip_prefix_text(&network);

	ck_assert_str_eq(text.text, "10.1.128.0/17");
}
END_TEST

START_TEST(a_prefix_contains_only_longer_ones_of_its_family)
{
	ck_assert(contains("10.0.0.1/8", "10.255.0.0/16"));
	ck_assert(!contains("10.0.0.0/16", "10.0.0.0/8"));
	ck_assert(!contains("10.0.0.0/9", "10.128.0.1"));
	ck_assert(!contains("0.0.0.0/0", "::1"));
}
END_TEST

int main(void)
{
	return RUN_TESTS("ip", a_bare_address_has_its_full_length, malformed_prefixes_are_refused,
	                 a_network_has_no_host_bits,
	                 a_prefix_contains_only_longer_ones_of_its_family);
}
