/* Who may read what by SNMP. net-snmp allows only short names, so views and groups get numbers. */
#include "common/array.h"
#include "mgmtd/system/snmp.h"

#define SHORTEST_PASSWORD 8
#define LONGEST_USER_NAME 32

struct access {
	const struct node *config, *snmp;
	json_t *lines;
	struct report *report;
};

#define add_line(access, ...) json_array_append_new((access)->lines, json_sprintf(__VA_ARGS__))

static const struct {
	const char *name, *numbers;
} subtrees[] = {
	{"ifMIB", ".1.3.6.1.2.1.31"}, {"interfaces", ".1.3.6.1.2.1.2"},
	{"internet", ".1.3.6.1"},     {"iso", ".1"},
	{"mib-2", ".1.3.6.1.2.1"},    {"system", ".1.3.6.1.2.1.1"},
};

/* From 1, or 0 if the list has no such entry. */
static unsigned number_of(const struct node *snmp, const char *list, const char *name)
{
	unsigned number = 1;

	node_foreach(entry, snmp, list) {
		if (g_strcmp0(node_value(entry), name) == 0)
			return number;
		number++;
	}
	return 0;
}

static void add_subtree(struct access *access, unsigned view, const struct node *oid)
{
	const char *numbers = node_value(oid);
	bool included = node_has(oid, "include") || !node_has(oid, "exclude");

	for (size_t i = 0; i < G_N_ELEMENTS(subtrees); i++)
		if (g_str_equal(subtrees[i].name, node_value(oid)))
			numbers = subtrees[i].numbers;
	if (!g_regex_match_simple("^\\.?\\d{1,9}(\\.\\d{1,9}){0,60}$", numbers, 0, 0))
		report_error(access->report, oid,
		             "give the subtree as numbers, such as .1.3.6.1.2.1");
	add_line(access, "view view%u %s .%s", view, included ? "included" : "excluded",
	         numbers + (*numbers == '.'));
}

static struct ip_prefix prefix_of(const struct node *client)
{
	struct ip_prefix prefix;

	ip_parse(node_value(client), &prefix);
	return ip_network(&prefix);
}

struct client {
	struct ip_prefix prefix;
	bool refused;
};

static int longest_first(const void *a, const void *b)
{
	return ((const struct client *)b)->prefix.length -
	       ((const struct client *)a)->prefix.length;
}

static GArray *find_clients(struct access *access, const struct node *community)
{
	const struct node *name = node_get(community, "client-list-name"),
			  *first = node_get(community, "clients");
	const struct node *own =
		name ? node_entry(access->snmp, "client-list", node_value(name)) : NULL;
	const struct node *shared =
		name && !own
			? node_entry(access->config, "policy-options prefix-list", node_value(name))
			: NULL;
	GArray *clients = g_array_new(false, false, sizeof(struct client));

	if (name && !own && !shared)
		report_error(access->report, name,
		             "it is not defined; add it under [edit snmp client-list]");
	if (!name && !first)
		g_array_append_vals(clients, (struct client[]){{{AF_INET}}, {{AF_INET6}}}, 2);
	for (const struct node *entry = first ?: node_get(own, "client-address-list"); entry;
	     entry = node_next(entry))
		g_array_append_vals(clients,
		                    &(struct client){prefix_of(entry), node_has(entry, "restrict")},
		                    1);
	node_foreach(entry, shared, "prefix-list-item")
		g_array_append_vals(clients, &(struct client){prefix_of(entry)}, 1);
	g_array_sort(clients, longest_first);
	return clients;
}

static void add_community(struct access *access, const struct node *community, unsigned number)
{
	g_autoptr(GArray) clients = find_clients(access, community);
	g_autofree char *quoted = snmp_quote(node_value(community));

	/* net-snmp takes this one for its manual's placeholder, and drops it. */
	if (g_str_equal(node_value(community), "COMMUNITY"))
		report_error(access->report, community,
		             "the agent refuses this name; choose another");
	/* Nothing can be written, so either authorization reads. */
	node_has(community, "authorization");
	for (unsigned i = 0; i < clients->len; i++) {
		const struct client *client = &g_array_index(clients, struct client, i);
		add_line(access, "com2sec%s community%u %s%s %s",
		         client->prefix.family == AF_INET6 ? "6" : "", number,
		         client->refused ? "!" : "", ip_prefix_text(&client->prefix).text, quoted);
	}
	add_line(access, "group community%u v1 community%u", number, number);
	add_line(access, "group community%u v2c community%u", number, number);
	add_line(access, "access community%u \"\" any noauth exact view%u none none", number,
	         number_of(access->snmp, "view", node_string(community, "view", NULL)));
}

static bool append_password(struct access *access, GString *line, const char *method,
                            const struct node *leaf)
{
	if (!leaf)
		return false;

	g_autofree char *quoted = snmp_quote(node_value(leaf));
	if (strlen(node_value(leaf)) < SHORTEST_PASSWORD || strlen(quoted) > UINT8_MAX ||
	    strpbrk(quoted, "\r\n"))
		report_error(access->report, leaf, "a password is one line of 8 to 250 characters");
	g_string_append_printf(line, " %s %s", method, quoted);
	return true;
}

static void add_user(struct access *access, const struct node *user)
{
	g_autofree char *name = snmp_quote(node_value(user));
	g_autoptr(GString) line = g_string_new(name);
	bool authenticated =
		!node_has(user, "authentication-none") &&
		(append_password(access, line, "MD5",
	                         node_get(user, "authentication-md5 authentication-password")) ||
	         append_password(access, line, "SHA",
	                         node_get(user, "authentication-sha authentication-password")) ||
	         append_password(access, line, "SHA-256",
	                         node_get(user, "authentication-sha256 authentication-password")));

	if (!node_has(user, "privacy-none") &&
	    append_password(access, line, "AES",
	                    node_get(user, "privacy-aes128 privacy-password")) &&
	    !authenticated)
		report_error(access->report, user, "privacy needs authentication too");
	if (strlen(node_value(user)) > LONGEST_USER_NAME || *node_value(user) == '-')
		report_error(access->report, user,
		             "a user's name has up to 32 bytes, and does not start with '-'");
	add_line(access, "createUser %s", line->str);
}

static void add_member(struct access *access, const struct node *member)
{
	g_autofree char *user = snmp_quote(node_value(member));
	unsigned group =
		number_of(access->snmp, "v3 vacm access group", node_string(member, "group", NULL));

	if (!group)
		report_error(access->report, member,
		             "its group is not defined; add it under [edit snmp v3 vacm access]");
	add_line(access, "group group%u usm %s", group, user);
}

static void add_group(struct access *access, const struct node *group, unsigned number)
{
	node_foreach(model, group, "default-context-prefix security-model")
		node_foreach(level, model, "security-level") {
			const char *least = node_value(level),
				   *view = node_string(level, "read-view", NULL);
			if (view)
				add_line(access,
				         "access group%u \"\" usm %s exact view%u none none",
				         number,
				         g_str_equal(least, "privacy") ? "priv"
				         : g_str_equal(least, "none")  ? "noauth"
				                                       : "auth",
				         number_of(access->snmp, "view", view));
		}
}

json_t *snmp_access_lines(const struct node *config, struct report *report)
{
	struct access access = {config, node_get(config, "snmp"), json_array(), report};
	unsigned views = 0, communities = 0, groups = 0;

	add_line(&access, "view view0 included .1");
	node_foreach(view, access.snmp, "view") {
		views++;
		node_foreach(oid, view, "oid")
			add_subtree(&access, views, oid);
	}
	node_foreach(community, access.snmp, "community")
		add_community(&access, community, ++communities);
	node_foreach(user, access.snmp, "v3 usm local-engine user")
		add_user(&access, user);
	node_foreach(member,
	             node_entry(access.snmp, "v3 vacm security-to-group security-model", "usm"),
	             "security-name")
		add_member(&access, member);
	node_foreach(group, access.snmp, "v3 vacm access group")
		add_group(&access, group, ++groups);
	return access.lines;
}
