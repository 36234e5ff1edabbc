/* What a pool tells its clients. */
#include "dhcp/pool.h"

enum option_code {
	OPTION_ROUTER = 3,
	OPTION_NAME_SERVER = 6,
	OPTION_DOMAIN_NAME = 15,
	OPTION_WINS_SERVER = 44,
	OPTION_BOOT_SERVER = 66,
	OPTION_BOOT_FILE = 67,
	OPTION_TFTP_SERVER = 150,
};

static const struct attribute {
	const char *name;
	enum option_code code;
	bool text;
} attributes[] = {
	{"router", OPTION_ROUTER},
	{"name-server", OPTION_NAME_SERVER},
	{"domain-name", OPTION_DOMAIN_NAME, true},
	{"wins-server", OPTION_WINS_SERVER},
	{"boot-server", OPTION_BOOT_SERVER, true},
	{"boot-file", OPTION_BOOT_FILE, true},
	{"tftp-server", OPTION_TFTP_SERVER},
};

/* The server's own business: the mask, the lease's times and the exchange itself. */
static bool is_reserved(unsigned code)
{
	return code == 1 || (code >= 50 && code <= 59) || code == 61 || code == 82;
}

static char *quoted(const char *text)
{
	GString *result = g_string_new("\"");

	for (; *text; text++)
		g_string_append_printf(result, strchr("\"\\", *text) ? "\\%c" : "%c", *text);
	return g_string_free(g_string_append_c(result, '"'), false);
}

static char *joined_values(const struct node *first)
{
	GString *values = g_string_new(NULL);

	for (const struct node *each = first; each; each = node_next(each))
		g_string_append_printf(values, each == first ? "%s" : ",%s", node_value(each));
	return g_string_free(values, false);
}

static char *hex_value(const struct pool *pool, const struct node *node)
{
	const char *digits = node_value(node);
	GString *bytes = g_string_new(NULL);

	if (!g_regex_match_simple("^([[:xdigit:]]{2})+\\z", digits, 0, 0))
		report_error(pool->scope->report, node,
		             "give pairs of hexadecimal digits, like 0104c0a8");
	else if (strlen(digits) == 2)
		g_string_printf(bytes, "%lub", strtoul(digits, NULL, 16));
	else
		for (const char *pair = digits; *pair; pair += 2)
			g_string_append_printf(bytes, pair == digits ? "%.2s" : ":%.2s", pair);
	return g_string_free(bytes, false);
}

static char *option_value(const struct pool *pool, const struct node *option)
{
	/* With dnsmasq's suffix for each size of number. */
	static const char *const plain[][2] = {{"ip-address", ""},
	                                       {"byte", "b"},
	                                       {"unsigned-short", "s"},
	                                       {"unsigned-integer", "i"}};

	for (size_t i = 0; i < G_N_ELEMENTS(plain); i++)
		if (node_has(option, plain[i][0]))
			return g_strconcat(node_string(option, plain[i][0], NULL), plain[i][1],
			                   NULL);
	return node_has(option, "hex-string") ? hex_value(pool, node_get(option, "hex-string"))
	                                      : quoted(node_string(option, "string", ""));
}

static void read_options(const struct pool *pool, const struct node *level, char **values)
{
	for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
		const struct node *node = node_get(level, attributes[i].name);
		char **value = &values[attributes[i].code];

		if (node && !*value)
			*value =
				attributes[i].text ? quoted(node_value(node)) : joined_values(node);
	}
	node_foreach(option, level, "option") {
		unsigned code = g_ascii_strtoull(node_value(option), NULL, 10);

		if (is_reserved(code))
			report_error(pool->scope->report, option,
			             "the server sets option %u itself", code);
		else if (!values[code])
			values[code] = option_value(pool, option);
		else if (level == pool->attributes)
			report_error(pool->scope->report, option,
			             "option %u is already set by name", code);
	}
}

static void propagate(const struct pool *pool, const struct node *name, char **values)
{
	const struct network_unit *unit = network_unit(pool->scope->network, node_value(name));
	const struct lease *lease = unit ? unit_lease(unit) : NULL;

	if (!unit)
		report_missing_unit(pool->scope->report, name);
	else if (!unit->dhcp || unit->port->kind != PORT_DATA)
		report_warning(
			pool->scope->report, name,
			"%s is not a data unit with 'dhcp', so it has no settings to pass on",
			unit->name);
	if (lease && *lease->name_servers && !values[OPTION_NAME_SERVER])
		values[OPTION_NAME_SERVER] = g_strjoinv(",", lease->name_servers);
	if (lease && lease->domain && !values[OPTION_DOMAIN_NAME])
		values[OPTION_DOMAIN_NAME] = quoted(lease->domain);
}

void add_pool_options(const struct pool *pool)
{
	char *values[UINT8_MAX] = {0};

	read_options(pool, pool->attributes, values);
	read_options(pool, pool->defaults, values);
	if (pool_attribute(pool, "propagate-settings"))
		propagate(pool, pool_attribute(pool, "propagate-settings"), values);
	/* Left to itself, dnsmasq would name the router as the gateway. */
	if (!values[OPTION_ROUTER])
		add_setting(pool->settings, "dhcp-option=tag:pool%u,%u", pool->tag, OPTION_ROUTER);
	for (unsigned code = 0; code < G_N_ELEMENTS(values); code++) {
		g_autofree char *value = values[code];

		if (value)
			add_setting(pool->settings, "dhcp-option=tag:pool%u,%u,%s", pool->tag, code,
			            value);
	}
}
