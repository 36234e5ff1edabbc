#include "schema/language/numbers.h"

#include "common/ip.h"

#include <glib.h>
#include <inttypes.h>

struct named_number {
	const char *name;
	uint16_t number;
};

static const struct named_number ports[] = {
	{"afs", 1483},
	{"bgp", 179},
	{"biff", 512},
	{"bootpc", 68},
	{"bootps", 67},
	{"cmd", 514},
	{"cvspserver", 2401},
	{"dhcp", 67},
	{"domain", 53},
	{"eklogin", 2105},
	{"ekshell", 2106},
	{"exec", 512},
	{"finger", 79},
	{"ftp", 21},
	{"ftp-data", 20},
	{"http", 80},
	{"https", 443},
	{"ident", 113},
	{"imap", 143},
	{"kerberos-sec", 88},
	{"klogin", 543},
	{"kpasswd", 761},
	{"krb-prop", 754},
	{"krbupdate", 760},
	{"kshell", 544},
	{"ldap", 389},
	{"ldp", 646},
	{"login", 513},
	{"mobileip-agent", 434},
	{"mobilip-mn", 435},
	{"msdp", 639},
	{"netbios-dgm", 138},
	{"netbios-ns", 137},
	{"netbios-ssn", 139},
	{"nfsd", 2049},
	{"nntp", 119},
	{"ntalk", 518},
	{"ntp", 123},
	{"pop3", 110},
	{"pptp", 1723},
	{"printer", 515},
	{"radacct", 1813},
	{"radius", 1812},
	{"rip", 520},
	{"rkinit", 2108},
	{"smtp", 25},
	{"snmp", 161},
	{"snmptrap", 162},
	{"snpp", 444},
	{"socks", 1080},
	{"ssh", 22},
	{"sunrpc", 111},
	{"syslog", 514},
	{"tacacs", 49},
	{"tacacs-ds", 65},
	{"talk", 517},
	{"telnet", 23},
	{"tftp", 69},
	{"timed", 525},
	{"who", 513},
	{"xdmcp", 177},
	{"zephyr-clt", 2103},
	{"zephyr-hm", 2104},
	{"zephyr-srv", 2102},
	{NULL},
};

static const struct named_number protocols[] = {
	{"ah", 51},     {"egp", 8},    {"esp", 50}, {"gre", 47},  {"icmp", 1},   {"icmp6", 58},
	{"icmpv6", 58}, {"igmp", 2},   {"ipip", 4}, {"ipv6", 41}, {"ospf", 89},  {"pim", 103},
	{"rsvp", 46},   {"sctp", 132}, {"tcp", 6},  {"udp", 17},  {"vrrp", 112}, {NULL},
};

bool parse_uint(const char *word, uint64_t max, uint64_t *number)
{
	return g_ascii_string_to_unsigned(word, 10, 0, max, number, NULL);
}

static bool parse_named(const struct named_number *table, const char *word, uint64_t max,
                        uint64_t *number)
{
	while (table->name && !g_str_equal(table->name, word))
		table++;
	*number = table->number;
	return table->name || parse_uint(word, max, number);
}

static char *decimal(uint64_t number)
{
	return g_strdup_printf("%" PRIu64, number);
}

static char *as_typed(const char *word, char *(*numeric)(const char *))
{
	g_autofree char *number = numeric(word);

	return number ? canonical_uint(word) ?: g_strdup(word) : NULL;
}

char *canonical_uint(const char *word)
{
	uint64_t number;

	return parse_uint(word, UINT64_MAX, &number) ? decimal(number) : NULL;
}

char *numeric_port_range(const char *word)
{
	g_auto(GStrv) ends = g_strsplit(word, "-", 2);
	uint64_t low, high;

	if (parse_named(ports, word, UINT16_MAX, &low))
		return decimal(low);
	if (g_strv_length(ends) != 2 || !parse_named(ports, ends[0], UINT16_MAX, &low) ||
	    !parse_named(ports, ends[1], UINT16_MAX, &high) || low > high)
		return NULL;
	return g_strdup_printf("%" PRIu64 "-%" PRIu64, low, high);
}

char *canonical_port_range(const char *word)
{
	return as_typed(word, numeric_port_range);
}

char *numeric_protocol(const char *word)
{
	uint64_t number;

	return parse_named(protocols, word, UINT8_MAX, &number) ? decimal(number) : NULL;
}

char *canonical_protocol(const char *word)
{
	return as_typed(word, numeric_protocol);
}

char *numeric_as_number(const char *word)
{
	g_auto(GStrv) halves = g_strsplit(word, ".", 2);
	uint64_t high = 0, low = 0;
	bool valid = g_strv_length(halves) == 2 ? parse_uint(halves[0], UINT16_MAX, &high) &&
	                                                  parse_uint(halves[1], UINT16_MAX, &low)
	                                        : parse_uint(word, UINT32_MAX, &low);

	return valid && (high || low) ? decimal(high << 16 | low) : NULL;
}

char *canonical_as_number(const char *word)
{
	return as_typed(word, numeric_as_number);
}

char *canonical_area(const char *word)
{
	uint64_t number;
	struct in_addr area;

	if (parse_uint(word, UINT32_MAX, &number))
		area.s_addr = htonl(number);
	else if (inet_pton(AF_INET, word, &area) != 1)
		return NULL;
	return g_strdup(ip_address_text(AF_INET, &area).text);
}

/* Six bytes in all: a two-byte AS leaves four for the number, and the other forms leave two. */
char *canonical_distinguisher(const char *word)
{
	g_auto(GStrv) parts = g_strsplit(word, ":", 2);
	struct in_addr address;
	uint64_t as, number;

	if (g_strv_length(parts) != 2 || !parse_uint(parts[1], UINT32_MAX, &number))
		return NULL;
	if (parse_uint(parts[0], UINT16_MAX, &as))
		return g_strdup_printf("%" PRIu64 ":%" PRIu64, as, number);
	if (number > UINT16_MAX)
		return NULL;
	if (inet_pton(AF_INET, parts[0], &address) == 1)
		return g_strdup_printf("%s:%" PRIu64, parts[0], number);

	g_autofree char *digits =
		g_strndup(parts[0], strlen(parts[0]) - g_str_has_suffix(parts[0], "L"));
	if (!parse_uint(digits, UINT32_MAX, &as))
		return NULL;
	return g_strdup_printf("%" PRIu64 "L:%" PRIu64, as, number);
}

char *canonical_target(const char *word)
{
	static const char prefix[] = "target:";
	g_autofree char *rest = g_str_has_prefix(word, prefix)
	                                ? canonical_distinguisher(word + strlen(prefix))
	                                : NULL;

	return rest ? g_strconcat(prefix, rest, NULL) : NULL;
}
