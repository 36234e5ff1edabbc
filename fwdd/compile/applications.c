#include "fwdd/compile/applications.h"

#include "fwdd/compile/predefined.h"

#include <stdlib.h>

#define ANY_DEFINITION "protocol 0"

const struct application *any_application(struct compiler *compiler)
{
	return predefined_application(compiler, "any", ANY_DEFINITION);
}

static const char *predefined_definition(const char *name)
{
	if (!g_str_has_prefix(name, "junos-"))
		return NULL;
	const struct fixed_word *word =
		argument_word(schema_words("applications application-set application"), name);
	return word ? word->help : NULL;
}

static bool is_all(struct port_range ports)
{
	return ports.first == 0 && (ports.last == 0 || ports.last == UINT16_MAX);
}

/* Port 0 stands for any port. */
static void read_ports(struct compiler *compiler, const struct node *node, uint8_t protocol,
                       struct port_range *ports)
{
	if (!node || is_all(parse_ports(node_value(node))))
		return;
	if (!protocol_has_ports(protocol))
		report_error(compiler->report, node,
		             "Savin sees no ports in protocol %u; delete this, or use tcp or udp",
		             protocol);
	*ports = parse_ports(node_value(node));
}

/* The help of a named type is "Type N". */
static uint16_t icmp_number(const char *statement, const char *value)
{
	g_autofree char *path = g_strconcat("applications application ", statement, NULL);
	const struct fixed_word *word = argument_word(schema_words(path), value);

	return strtoul(word ? word->help + strlen("Type ") : value, NULL, 10);
}

int icmp_type_named(int family, const char *name)
{
	const char *statement = family == AF_INET ? "icmp-type" : "icmp6-type";
	g_autofree char *path = g_strconcat("applications application ", statement, NULL);

	return argument_word(schema_words(path), name) ? icmp_number(statement, name) : -1;
}

static void read_icmp(struct compiler *compiler, const struct node *parent, const char *statement,
                      bool fits, struct port_range *range)
{
	const struct node *node = node_get(parent, statement);

	if (node && !fits)
		report_error(compiler->report, node,
		             "it does not go with this protocol; delete it, or set protocol %.*s",
		             (int)strcspn(statement, "-"), statement);
	else if (node)
		range->first = range->last = icmp_number(statement, node_value(node));
}

/* Changes only what `node` sets. */
static void read_term(struct compiler *compiler, const struct node *node, const char *alg_statement,
                      struct application_term *term)
{
	const char *timeout = node_string(node, "inactivity-timeout", NULL);
	const char *alg = node_string(node, alg_statement, NULL);
	uint8_t protocol = term->protocol = node_uint(node, "protocol", term->protocol);

	read_ports(compiler, node_get(node, "source-port"), protocol, &term->source);
	read_ports(compiler, node_get(node, "destination-port"), protocol, &term->destination);
	read_icmp(compiler, node, "icmp-type", protocol == IPPROTO_ICMP, &term->destination);
	read_icmp(compiler, node, "icmp-code", protocol == IPPROTO_ICMP, &term->source);
	read_icmp(compiler, node, "icmp6-type", protocol == IPPROTO_ICMPV6, &term->destination);
	read_icmp(compiler, node, "icmp6-code", protocol == IPPROTO_ICMPV6, &term->source);
	if (timeout)
		term->timeout =
			g_str_equal(timeout, "never") ? TIMEOUT_NEVER : strtoul(timeout, NULL, 10);
	if (alg) {
		term->alg = alg_named(alg);
		term->alg_given = true;
	}
}

static void report_no_protocol(struct compiler *compiler, const struct node *node)
{
	report_error(compiler->report, node, "'%s' has no protocol; add one, such as protocol tcp",
	             node_value(node));
}

/* An application's own statements are one term, or else apply to each of its
 * terms. One with a predefined name starts from that definition. */
static const struct application *build_application(struct compiler *compiler,
                                                   const struct node *node)
{
	const char *definition = predefined_definition(node_value(node));
	g_autoptr(GArray) terms = terms_new();

	if (node_has(node, "term") && node_has(node, "protocol"))
		report_error(
			compiler->report, node_get(node, "protocol"),
			"an application with terms has its protocols in them; move this to a term");
	node_foreach(term, node, "term") {
		if (!node_has(term, "protocol"))
			report_no_protocol(compiler, term);
		read_term(compiler, term, "alg", add_term(terms, 0));
	}

	if (!terms->len && definition)
		parse_definition(definition, terms);
	else if (!terms->len && node_has(node, "protocol"))
		add_term(terms, 0);
	else if (!terms->len)
		report_no_protocol(compiler, node);

	for (unsigned i = 0; i < terms->len; i++)
		read_term(compiler, node, "application-protocol",
		          &g_array_index(terms, struct application_term, i));
	return new_application(compiler, node_value(node), terms);
}

static const struct application *find_application(struct compiler *compiler,
                                                  const struct node *name);

static void add_members(struct compiler *compiler, const struct node *set, const char *list,
                        GArray *terms)
{
	node_foreach(name, set, list) {
		const struct application *member = find_application(compiler, name);
		if (member)
			g_array_append_vals(terms, member->terms.items, member->terms.count);
	}
}

/* Sets that share members would otherwise double at each level. The first of equals stays. */
static void drop_repeats(GArray *terms)
{
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
	                                                   (GDestroyNotify)g_bytes_unref, NULL);
	struct application_term *items = (struct application_term *)terms->data;
	unsigned kept = 0;

	for (unsigned i = 0; i < terms->len; i++)
		if (g_hash_table_add(seen, g_bytes_new(&items[i], sizeof(*items))))
			memmove(&items[kept++], &items[i], sizeof(*items));
	g_array_set_size(terms, kept);
}

static const struct application *build_set(struct compiler *compiler, const struct node *set)
{
	g_autoptr(GArray) terms = terms_new();

	if (!node_has(set, "application") && !node_has(set, "application-set"))
		report_error(compiler->report, set, "'%s' is empty; add an application to it",
		             node_value(set));
	if (enter_set(compiler, set)) {
		add_members(compiler, set, "application", terms);
		add_members(compiler, set, "application-set", terms);
		leave_set(compiler);
	}
	drop_repeats(terms);
	return new_application(compiler, node_value(set), terms);
}

static const struct application *compile_once(struct compiler *compiler, const struct node *node,
                                              bool is_set)
{
	const struct application *application = g_hash_table_lookup(compiler->compiled, node);

	if (!application) {
		application =
			is_set ? build_set(compiler, node) : build_application(compiler, node);
		g_hash_table_insert(compiler->compiled, (void *)node, (void *)application);
	}
	return application;
}

static const struct application *find_application(struct compiler *compiler,
                                                  const struct node *name)
{
	const char *text = node_value(name);
	const struct node *node;
	const char *definition;

	if (g_str_equal(text, "any"))
		return any_application(compiler);
	if ((node = node_entry(compiler->config, "applications application", text)))
		return compile_once(compiler, node, false);
	if ((node = node_entry(compiler->config, "applications application-set", text)))
		return compile_once(compiler, node, true);
	if (g_hash_table_contains(compiler->predefined, text))
		return g_hash_table_lookup(compiler->predefined, text);
	if ((definition = predefined_definition(text)))
		return predefined_application(compiler, text, definition);

	report_error(compiler->report, name,
	             "'%s' is not defined; add it under [edit applications]", text);
	return NULL;
}

void compile_application_list(struct compiler *compiler, const struct node *match,
                              application_list *list)
{
	PLAN_RESERVE(compiler->plan, *list, count_entries(match, "application"));
	node_foreach(name, match, "application") {
		const struct application *application = find_application(compiler, name);
		if (application)
			PLAN_ADD_LINK(compiler->plan, *list, application);
	}
}

static void check_name(struct compiler *compiler, const struct node *node)
{
	if (g_str_equal(node_value(node), "any"))
		report_error(compiler->report, node, "'any' is a reserved name; rename it");
}

static void compile_well_known(struct compiler *compiler)
{
	static const char *const names[] = {
		"junos-https", "junos-http",     "junos-dns-udp",   "junos-dns-tcp",
		"junos-ntp",   "junos-ssh",      "junos-telnet",    "junos-ftp",
		"junos-tftp",  "junos-smtp",     "junos-smtps",     "junos-imap",
		"junos-imaps", "junos-pop3",     "junos-ldap",      "junos-smb",
		"junos-rdp",   "junos-ms-sql",   "junos-syslog",    "junos-radius",
		"junos-bgp",   "junos-ike",      "junos-ike-nat",   "junos-sip",
		"junos-gre",   "junos-icmp-all", "junos-icmp6-all",
	};

	PLAN_RESERVE(compiler->plan, compiler->snapshot->well_known, G_N_ELEMENTS(names));
	for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
		const struct application *application =
			predefined_application(compiler, names[i], predefined_definition(names[i]));
		PLAN_ADD_LINK(compiler->plan, compiler->snapshot->well_known, application);
	}
}

void compile_applications(struct compiler *compiler)
{
	const struct node *applications = node_get(compiler->config, "applications");

	compile_well_known(compiler);
	node_foreach(application, applications, "application") {
		check_name(compiler, application);
		compile_once(compiler, application, false);
	}
	node_foreach(set, applications, "application-set") {
		check_name(compiler, set);
		if (node_entry(applications, "application", node_value(set)))
			report_error(compiler->report, set,
			             "an application is named '%s' too; rename one of them",
			             node_value(set));
		compile_once(compiler, set, true);
	}
}
