#include "routing/frr/change.h"

#include "common/array.h"

#include <stdbool.h>
#include <string.h>

/* How FRR takes a kind of command, and how it gives it up. */
struct kind {
	const char *pattern;
	bool block;     /* enters a mode, which `exit` leaves */
	bool emptied;   /* its children must be undone one by one */
	bool permanent; /* it has no `no` form while its subject exists */
	bool remade;    /* like a block, it may have REMADE_FOR */
	bool named;     /* others refer to it, so it comes before them and goes after them */
};

static const struct kind kinds[] = {
	{"interface * vrf *", .block = true, .emptied = true, .permanent = true},
	{"vrf *", .block = true, .emptied = true, .permanent = true},
	{"address-family *", .block = true, .emptied = true, .permanent = true},
	/* bgpd would keep the label and the leaked routes of an instance that just went. */
	{"router bgp *", .block = true, .emptied = true},
	{"router *", .block = true},
	{"mpls ldp" REMADE_FOR "*", .block = true},
	{"bfd", .block = true, .emptied = true, .permanent = true},
	{"profile bfd-*", .block = true},
	{"interface *", .block = true},
	{"route-map policy-*", .block = true, .named = true},
	{"ip* prefix-list *", .named = true},
	{"bgp *-list *", .named = true},
	{"export vpn" REMADE_FOR "*", .remade = true},
	{"*"},
};

static const struct kind *kind_of(const struct stanza *stanza)
{
	const struct kind *kind = kinds;

	while (!g_pattern_match_simple(kind->pattern, stanza->key))
		kind++;
	return kind;
}

/* What others name comes first, and a block's own settings before the blocks in it. */
static GPtrArray *in_order(const struct stanza *parent)
{
	GPtrArray *named = g_ptr_array_new(), *settings = g_ptr_array_new();
	GPtrArray *blocks = g_ptr_array_new();

	for (unsigned i = 0; parent && i < parent->children->len; i++) {
		const struct kind *kind = kind_of(parent->children->pdata[i]);
		g_ptr_array_add(kind->named   ? named
		                : kind->block ? blocks
		                              : settings,
		                parent->children->pdata[i]);
	}
	g_ptr_array_extend_and_steal(named, settings);
	g_ptr_array_extend_and_steal(named, blocks);
	return named;
}

static bool has_value_inside(const struct stanza *stanza)
{
	return stanza->value && strstr(stanza->key, VALUE_HERE);
}

static char *command_of(const struct stanza *stanza)
{
	const struct kind *kind = kind_of(stanza);
	const char *remade_for =
		kind->block || kind->remade ? strstr(stanza->key, REMADE_FOR) : NULL;

	if (has_value_inside(stanza)) {
		g_auto(GStrv) around = g_strsplit(stanza->key, VALUE_HERE, 2);
		return g_strjoin(" ", around[0], stanza->value, around[1], NULL);
	}
	if (remade_for)
		return g_strndup(stanza->key, remade_for - stanza->key);
	return g_strjoin(" ", stanza->key, stanza->value, NULL);
}

static char *undoing_of(const struct stanza *stanza)
{
	g_autofree char *key = stanza->value && !has_value_inside(stanza) ? g_strdup(stanza->key)
	                                                                  : command_of(stanza);

	return g_str_has_prefix(key, "no ") ? g_strdup(key + 3) : g_strconcat("no ", key, NULL);
}

static unsigned enter(GPtrArray *commands, const struct stanza *block)
{
	g_ptr_array_add(commands, command_of(block));
	return commands->len;
}

/* A block is not worth entering if nothing was said in it. */
static void leave(GPtrArray *commands, unsigned entered, bool even_if_empty)
{
	if (commands->len > entered || even_if_empty)
		g_ptr_array_add(commands, g_strdup("exit"));
	else
		g_ptr_array_remove_index(commands, entered - 1);
}

/* Backwards, since a later command may depend on an earlier one. */
static void undo_missing(GPtrArray *commands, const struct stanza *old, const struct stanza *new,
                         bool named)
{
	g_autoptr(GPtrArray) children = in_order(old);

	for (unsigned i = children->len; i-- > 0;) {
		const struct stanza *child = children->pdata[i];
		const struct stanza *successor = stanza_find(new, child->key);
		const struct kind *kind = kind_of(child);

		if (kind->named != named)
			continue;
		if (successor ? kind->block : kind->emptied) {
			unsigned entered = enter(commands, child);
			undo_missing(commands, child, successor, false);
			leave(commands, entered, false);
		}
		if (!successor && !kind->permanent)
			g_ptr_array_add(commands, undoing_of(child));
	}
}

static void add_new(GPtrArray *commands, const struct stanza *old, const struct stanza *new)
{
	g_autoptr(GPtrArray) children = in_order(new);

	array_foreach(const struct stanza, child, children) {
		const struct stanza *predecessor = stanza_find(old, child->key);

		if (kind_of(child)->block) {
			unsigned entered = enter(commands, child);
			add_new(commands, predecessor, child);
			leave(commands, entered, !predecessor);
		} else if (!predecessor || g_strcmp0(predecessor->value, child->value) != 0) {
			g_ptr_array_add(commands, command_of(child));
		}
	}
}

GPtrArray *change_commands(const struct stanza *old, const struct stanza *new)
{
	GPtrArray *commands = g_ptr_array_new_with_free_func(g_free);

	undo_missing(commands, old, new, false);
	add_new(commands, old, new);
	undo_missing(commands, old, new, true);
	return commands;
}

static bool is_remade(const struct stanza *stanza, const char *command, const struct stanza *new)
{
	g_autofree char *start = g_strconcat(command, REMADE_FOR, NULL);

	if (new && g_str_has_prefix(stanza->key, start))
		array_foreach(const struct stanza, other, new->children)
			if (g_str_has_prefix(other->key, start))
				return !g_str_equal(other->key, stanza->key);
	return false;
}

const struct stanza *change_leftover(const struct stanza *old, const struct stanza *new,
                                     const struct stanza *running)
{
	if (!old || !running)
		return NULL;
	array_foreach(const struct stanza, child, old->children) {
		g_autofree char *command = command_of(child);
		const struct stanza *shown = stanza_find(running, command);
		const struct stanza *successor = stanza_find(new, child->key);
		const struct stanza *leftover = change_leftover(child, successor, shown);

		if (is_remade(child, command, new))
			continue;
		if (leftover && (successor || kind_of(child)->permanent))
			return leftover;
		if (shown && !successor && !kind_of(child)->block)
			return child;
	}
	return NULL;
}
