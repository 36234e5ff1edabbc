/* OSPF, whose two versions differ mostly in FRR's words for them. */
#pragma once

#include "routing/compile/igp.h"

struct ospf_version {
	const char *statement; /* under [edit protocols] */
	int family;
	const char *daemon;
	const char *word;      /* as in `router ospf` */
	const char *link_word; /* as in `ip ospf cost` */
	const char *overload;
};

struct ospf {
	const struct scope *scope;
	const struct ospf_version *version;
	const struct node *node;
};

/* OSPF as a whole: its areas, and the routes that it exports. */
struct stanza *compile_ospf_router(const struct ospf *ospf);
