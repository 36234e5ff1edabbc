#include "schema/edit.h"
#include "schema/model/node.h"
#include "schema/model/words.h"
#include "schema/type.h"
#include "tests/unit/schema/helpers.h"

#define PICK(random, array) ((array)[g_rand_int_range(random, 0, G_N_ELEMENTS(array))])

static const char *const values[] = {
	"a",           "b",
	"c",           "web",
	"1",           "2",
	"10",          "300",
	"1400",        "ge-0/0/0",
	"ge-0/0/1.5",  "lo0",
	"10.0.0.1",    "10.0.0.2",
	"10.0.0.0/8",  "10.1.0.0/16",
	"2001:db8::1", "2001:db8::/32",
	"65000:1",     "target:65000:1",
	"http",        "tcp",
	"1024-2048",   "02:00:00:00:00:01",
};

static const char *const awkward[] = {
	"",
	" ",
	"two words",
	"say \"hi\"",
	"line\nbreak\n",
	"tab\there",
	"$(reboot)",
	"%n%s",
	"<b>&amp;",
	"back\\slash",
	"ends\\",
	"\\n",
	"a;b",
	"{",
	"[ x ]",
	"# no",
	"/* no */",
	"inactive:",
	"...",
	"apply-groups",
	"description",
	"name",
	"word",
	"caf\u00e9\u00a0",
	"]]>",
	"<*>",
	"user@host>",
	"---(more)---",
	"$9$junk",
	"set",
};

/* One or more of each usage in the vocabulary, and some that it lacks. */
static const char *const general[] = {
	"term",  "filter",   "input",       "members", "description", "route-filter", "server",
	"vlans", "vlan",     "name-server", "disable", "password",    "path",         "then",
	"from",  "protocol", "accept",      "other",   "LAN",         "10.0.0.1",     "7",
	"a",     "b",        "contents",    "file",    "interfaces",  "interface",
};

static bool one_in(GRand *random, int chances)
{
	return !g_rand_int_range(random, 0, chances);
}

static void *any_of(GRand *random, const GPtrArray *array)
{
	return array->pdata[g_rand_int_range(random, 0, array->len)];
}

static const char *value_for(GRand *random, const struct argument *argument)
{
	if (argument->words->len && (!argument->type || one_in(random, 3)))
		return ((struct fixed_word *)any_of(random, argument->words))->name;
	for (unsigned tries = 0;; tries++) {
		const char *word = one_in(random, 4) ? PICK(random, awkward) : PICK(random, values);
		g_autofree char *stored = argument_check(argument, word, NULL);
		if (stored || tries == 100)
			return word;
	}
}

static void append_statement(GString *line, GRand *random, const struct statement *statement)
{
	if (!statement->hidden)
		append_word(line, statement->name);
	for (unsigned i = 0; i < statement->argument_count; i++) {
		if (statement->arguments[i].name)
			append_word(line, statement->arguments[i].name);
		append_word(line, value_for(random, &statement->arguments[i]));
	}
}

static void append_descent(GString *line, GRand *random, const struct statement *statement)
{
	while (statement->children->len && (!statement->parent || !one_in(random, 12))) {
		const struct statement *child = any_of(random, statement->children);
		if (child->general && !one_in(random, 6))
			continue;
		append_statement(line, random, statement = child);
	}
	if (statement->general || one_in(random, 30))
		for (int count = g_rand_int_range(random, 0, 5); count; count--)
			append_word(line, one_in(random, 8) ? PICK(random, awkward)
			                                    : PICK(random, general));
}

static void collect_nodes(const struct node *parent, GPtrArray *nodes)
{
	g_ptr_array_add(nodes, (void *)parent);
	child_foreach(child, parent)
		collect_nodes(child, nodes);
}

static char *random_command(const struct tree *tree, GRand *random)
{
	static const char *const verbs[] = {
		"set",        "set",      "set",     "set",       "set",     "set",
		"copy",       "copy",     "insert",  "insert",    "rename",  "delete",
		"deactivate", "activate", "protect", "unprotect", "annotate"};
	g_autoptr(GPtrArray) nodes = g_ptr_array_new();

	collect_nodes(tree->root, nodes);

	const struct node *node = any_of(random, nodes);
	const char *verb = node->parent ? PICK(random, verbs) : "set";
	GString *line = g_string_new(verb);
	g_autofree char *path = node_path(node);
	g_string_append_printf(line, " %s", path);
	if (g_str_equal(verb, "set")) {
		append_descent(line, random, node->statement);
	} else if (g_str_equal(verb, "annotate")) {
		append_word(line, PICK(random, awkward));
	} else if (g_str_equal(verb, "insert")) {
		append_word(line, "before");
		append_keys(line, node->series->first);
	} else if (g_str_equal(verb, "copy") || g_str_equal(verb, "rename")) {
		append_word(line, "to");
		append_statement(line, random, node->statement);
	}
	return g_string_free_and_steal(line);
}

void edit_at_random(struct tree *tree, GRand *random, unsigned count)
{
	while (count--) {
		g_autofree char *command = random_command(tree, random);
		g_autoptr(report_t) report = report_new();
		g_autoptr(tree_t) before = tree_copy(tree);

		if (!edit_run(tree, NULL, command, report))
			ck_assert_msg(report_failed(report) && tree_equal(tree, before), "%s",
			              command);
	}
}
