/* What the files of this folder share while they turn one configuration into a plan.
 *
 * Each step reports what is wrong and carries on without it, so that one commit
 * tells the operator everything. */
#pragma once

#include "fwdd/compile/writer.h"
#include "fwdd/snapshot/snapshot.h"
#include "network/network.h"

#define JUNOS_HOST "junos-host"
#define STATIC_PREFERENCE 5

struct compiler {
	const struct node *config;
	const struct network *network;
	struct report *report;
	struct plan *plan;
	struct snapshot *snapshot;

	/* What is in the plan so far, by name. */
	GHashTable *units, *instances, *zones, *vrf_groups, *screens;
	GHashTable *predefined; /* applications and host services */
	/* What a statement became, by its node: addresses, applications and pools. */
	GHashTable *compiled;
	GHashTable *books;    /* the node of each zone's own address book, by zone */
	GPtrArray *open_sets; /* the sets being flattened, the outermost first */
	const struct address *any, *any_ipv4, *any_ipv6;
};

/* The steps, in the order in which they run. */
void compile_instances(struct compiler *compiler);
void compile_units(struct compiler *compiler);
void compile_ethernet(struct compiler *compiler);
void compile_tunnels(struct compiler *compiler);
void compile_vrrp(struct compiler *compiler);
void compile_flow_options(struct compiler *compiler);
void compile_screens(struct compiler *compiler);
void compile_zones(struct compiler *compiler);
void compile_address_books(struct compiler *compiler);
void compile_applications(struct compiler *compiler);
void compile_policies(struct compiler *compiler);
void compile_nat(struct compiler *compiler);
void compile_filters(struct compiler *compiler);

/* What the statement `name` names. Each reports one that is not defined, and gives NULL. */
struct unit *find_unit(struct compiler *compiler, const struct node *name);
struct instance *find_instance(struct compiler *compiler, const struct node *name);
struct zone *find_zone(struct compiler *compiler, const struct node *place, const char *name);

unsigned count_entries(const struct node *parent, const char *path);

/* Reports a count that is over its limit, and is then false. */
bool within_limit(struct compiler *compiler, const struct node *place, unsigned count,
                  unsigned limit, const char *things);

/* Brackets the flattening of a set. Entering is refused, with a report, for a
 * set that holds itself or is nested too deeply. */
bool enter_set(struct compiler *compiler, const struct node *set);
void leave_set(struct compiler *compiler);

/* Fills `groups` from the leaf-list of VRF groups at `path`. */
void compile_vrf_group_list(struct compiler *compiler, const struct node *parent, const char *path,
                            member_list *groups);
