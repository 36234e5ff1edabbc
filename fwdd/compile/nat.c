/* `security nat`: rule sets, in the order in which they are tried. */
#include "fwdd/compile/nat.h"

#include "common/array.h"

static const struct {
	const char *name;
	const char *rule_sets;
	void (*compile_rule)(struct compiler *compiler, const struct node *node,
	                     struct nat_rule *rule);
} kinds[NAT_KINDS] = {
	[NAT_KIND_STATIC] = {"static", "static rule-set", compile_static_rule},
	[NAT_KIND_DESTINATION] = {"destination", "destination rule-set", compile_destination_rule},
	[NAT_KIND_SOURCE] = {"source", "source rule-set", compile_source_rule},
};

static const char *const scope_statements[SCOPE_ANY] = {
	[SCOPE_INTERFACE] = "interface",
	[SCOPE_ZONE] = "zone",
	[SCOPE_ROUTING_GROUP] = "routing-group",
	[SCOPE_ROUTING_INSTANCE] = "routing-instance",
};

static enum nat_scope_kind scope_kind(const struct node *scope)
{
	enum nat_scope_kind kind = 0;

	while (kind < SCOPE_ANY && !node_has(scope, scope_statements[kind]))
		kind++;
	return kind;
}

static const void *find_member(struct compiler *compiler, enum nat_scope_kind kind,
                               const struct node *name)
{
	if (kind == SCOPE_INTERFACE)
		return find_unit(compiler, name);
	if (kind == SCOPE_ROUTING_INSTANCE)
		return find_instance(compiler, name);
	if (kind == SCOPE_ROUTING_GROUP)
		return g_hash_table_lookup(compiler->vrf_groups, node_value(name));

	return find_zone(compiler, name, node_value(name));
}

static void read_scope(struct compiler *compiler, const struct node *node, struct nat_scope *scope)
{
	scope->kind = scope_kind(node);
	if (scope->kind == SCOPE_ANY)
		return;

	const char *list = scope_statements[scope->kind];
	PLAN_RESERVE(compiler->plan, scope->members, count_entries(node, list));
	node_foreach(name, node, list)
		PLAN_ADD_LINK(compiler->plan, scope->members,
		              find_member(compiler, scope->kind, name));
}

static void add_rule(struct compiler *compiler, enum nat_kind kind, const struct nat_rule_set *set,
                     const struct node *node)
{
	struct plan *plan = compiler->plan;
	struct nat_rule *rule = LIST_ADD(compiler->snapshot->nat.rules);

	PLAN_TEXT(plan, rule->name, node_value(node));
	PLAN_LINK(plan, rule->path,
	          plan_printf(plan, "%s rule-set %s rule %s", kinds[kind].name, set->name,
	                      rule->name));
	PLAN_LINK(plan, rule->set, set);
	kinds[kind].compile_rule(compiler, node, rule);
}

static void add_rule_set(struct compiler *compiler, enum nat_kind kind, const struct node *node)
{
	struct nat *nat = &compiler->snapshot->nat;
	struct nat_rule_set *set = LIST_ADD(nat->sets[kind]);

	PLAN_TEXT(compiler->plan, set->name, node_value(node));
	read_scope(compiler, node_get(node, "from"), &set->from);
	read_scope(compiler, kind == NAT_KIND_SOURCE ? node_get(node, "to") : NULL, &set->to);
	if (members_hold(kind == NAT_KIND_SOURCE ? set->to.members : set->from.members,
	                 compiler->snapshot->junos_host))
		report_error(compiler->report, node,
		             "only source NAT from " JUNOS_HOST
		             " translates the router's own traffic; name another zone");
	set->first = nat->rules.count;
	node_foreach(rule, node, "rule")
		add_rule(compiler, kind, set, rule);
	set->count = nat->rules.count - set->first;
}

/* For source NAT, where a flow goes counts for more than where it comes from. */
static int compare_specificity(const void *a, const void *b, void *has_to)
{
	const struct node *left = *(const struct node *const *)a;
	const struct node *right = *(const struct node *const *)b;
	int by_to =
		has_to ? scope_kind(node_get(left, "to")) - scope_kind(node_get(right, "to")) : 0;

	return by_to ?: scope_kind(node_get(left, "from")) - scope_kind(node_get(right, "from"));
}

static void add_rule_sets(struct compiler *compiler, enum nat_kind kind, const struct node *nat)
{
	g_autoptr(GPtrArray) sets = g_ptr_array_new();

	node_foreach(set, nat, kinds[kind].rule_sets)
		g_ptr_array_add(sets, (void *)set);
	g_ptr_array_sort_with_data(sets, compare_specificity,
	                           GINT_TO_POINTER(kind == NAT_KIND_SOURCE));

	PLAN_RESERVE(compiler->plan, compiler->snapshot->nat.sets[kind], sets->len);
	array_foreach(const struct node, set, sets)
		add_rule_set(compiler, kind, set);
}

static unsigned count_rules(const struct node *nat, enum nat_kind kind)
{
	unsigned count = 0;

	node_foreach(set, nat, kinds[kind].rule_sets)
		count += count_entries(set, "rule");
	return count;
}

void compile_nat(struct compiler *compiler)
{
	const struct node *nat = node_get(compiler->config, "security nat");
	unsigned count = 0;

	for (enum nat_kind kind = 0; kind < NAT_KINDS; kind++)
		count += count_rules(nat, kind);
	if (!within_limit(compiler, nat, count, MAX_NAT_RULES, "rules"))
		return;

	compile_nat_pools(compiler, nat);
	compile_nat_proxies(compiler, nat);
	PLAN_RESERVE(compiler->plan, compiler->snapshot->nat.rules, count);
	PLAN_RESERVE(compiler->plan, compiler->snapshot->nat.reverses,
	             count_rules(nat, NAT_KIND_STATIC));
	for (enum nat_kind kind = 0; kind < NAT_KINDS; kind++)
		add_rule_sets(compiler, kind, nat);
}
