/* One subnet of a DHCP server, in either spelling, as dnsmasq's settings. */
#pragma once

#include "dhcp/daemon.h"

struct pool {
	const struct dhcp_scope *scope;
	json_t *settings;
	unsigned tag;
	struct ip_prefix network;
	const struct node *attributes;
	const struct node *defaults; /* the older form's attributes for every pool, or NULL */
	const char *lease_time;
};

/* The attribute that the pool has or inherits, or NULL. */
static inline const struct node *pool_attribute(const struct pool *pool, const char *name)
{
	return node_get(pool->attributes, name) ?: node_get(pool->defaults, name);
}

void add_pool_options(const struct pool *pool);
