#include "fwdd/compile/predefined.h"

#include <stdlib.h>

#define PROTOCOL_OSPF 89
#define PROTOCOL_VRRP 112

static const struct {
	const char *name;
	uint8_t number;
} protocols[] = {
	{"gre", IPPROTO_GRE},   {"icmp", IPPROTO_ICMP},  {"icmp6", IPPROTO_ICMPV6},
	{"igmp", IPPROTO_IGMP}, {"ospf", PROTOCOL_OSPF}, {"pim", IPPROTO_PIM},
	{"rsvp", IPPROTO_RSVP}, {"sctp", IPPROTO_SCTP},  {"tcp", IPPROTO_TCP},
	{"udp", IPPROTO_UDP},   {"vrrp", PROTOCOL_VRRP},
};

const struct argument *schema_words(const char *path)
{
	g_auto(GStrv) names = g_strsplit(path, " ", -1);
	const struct statement *statement = schema_root();

	for (char **name = names; *name; name++)
		statement = statement_child(statement, *name);
	return &statement->arguments[0];
}

GArray *terms_new(void)
{
	return g_array_new(false, true, sizeof(struct application_term));
}

struct application_term *add_term(GArray *terms, uint8_t protocol)
{
	g_array_set_size(terms, terms->len + 1);
	struct application_term *term =
		&g_array_index(terms, struct application_term, terms->len - 1);

	term->protocol = protocol;
	term->source = term->destination = ALL_PORTS;
	return term;
}

enum alg alg_named(const char *name)
{
	if (g_str_equal(name, "ftp"))
		return ALG_FTP;
	return g_str_equal(name, "tftp") ? ALG_TFTP : ALG_NONE;
}

struct port_range parse_ports(const char *text)
{
	char *end;
	uint16_t first = strtoul(text, &end, 10);

	return (struct port_range){first, *end == '-' ? strtoul(end + 1, NULL, 10) : first};
}

static uint8_t protocol_named(const char *name)
{
	for (size_t i = 0; i < G_N_ELEMENTS(protocols); i++)
		if (g_str_equal(protocols[i].name, name))
			return protocols[i].number;
	g_error("a definition in the schema has the unknown word '%s'", name);
}

static void parse_term(const char *text, struct application_term *term)
{
	g_auto(GStrv) words = g_strsplit(text, " ", -1);

	for (char **word = words; *word; word++) {
		if (g_str_has_prefix(*word, "ipv"))
			term->family = g_str_equal(*word, "ipv4") ? AF_INET : AF_INET6;
		else if (g_str_equal(*word, "protocol"))
			term->protocol = strtoul(*++word, NULL, 10);
		else if (g_str_equal(*word, "code"))
			term->source = parse_ports(*++word);
		else if (g_str_equal(*word, "alg"))
			term->alg = alg_named(*++word);
		else if (g_ascii_isdigit(**word))
			term->destination = parse_ports(*word);
		else
			term->protocol = protocol_named(*word);
	}
	term->alg_given = term->alg != ALG_NONE;
}

void parse_definition(const char *definition, GArray *terms)
{
	g_auto(GStrv) texts = g_strsplit(definition, ", ", -1);

	for (char **text = texts; *text; text++)
		parse_term(*text, add_term(terms, 0));
}

const struct application *new_application(struct compiler *compiler, const char *name,
                                          const GArray *terms)
{
	struct application *application = PLAN_NEW(compiler->plan, struct application);

	PLAN_TEXT(compiler->plan, application->name, name);
	PLAN_FILL(compiler->plan, application->terms, terms);
	return application;
}

const struct application *predefined_application(struct compiler *compiler, const char *name,
                                                 const char *definition)
{
	const struct application *application = g_hash_table_lookup(compiler->predefined, name);
	if (application)
		return application;

	g_autoptr(GArray) terms = terms_new();
	parse_definition(definition, terms);
	application = new_application(compiler, name, terms);
	g_hash_table_insert(compiler->predefined, (char *)application->name, (void *)application);
	return application;
}
