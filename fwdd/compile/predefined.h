/* Predefined applications, and the services of `host-inbound-traffic`.
 *
 * They are fixed words of the schema, and the help of each is its definition, so
 * that what `?` shows is what the firewall does. Terms have commas between:
 *
 *     [ipv4 | ipv6] PROTOCOL [PORT | PORT-PORT] [code N] [alg NAME]
 *
 * PROTOCOL is a name or `protocol N`. For ICMP, the port is the type. */
#pragma once

#include "fwdd/compile/compiler.h"
#include "schema/statement.h"

/* The fixed words of the statement at `path`, from the top. */
const struct argument *schema_words(const char *path);

/* Appends the struct application_term of a definition. */
void parse_definition(const char *definition, GArray *terms);

/* The application of this name, which is put in the plan on first use. */
const struct application *predefined_application(struct compiler *compiler, const char *name,
                                                 const char *definition);

const struct application *new_application(struct compiler *compiler, const char *name,
                                          const GArray *terms);

/* A term for all ports. Padding is zero, as a plan needs. */
struct application_term *add_term(GArray *terms, uint8_t protocol);
GArray *terms_new(void);

enum alg alg_named(const char *name);
struct port_range parse_ports(const char *text);
