/* `show` in configuration mode, and `show configuration`. */
#include "common/error.h"
#include "mgmtd/commit/stored.h"
#include "mgmtd/op/standard.h"
#include "schema/diff.h"

static const char *const text_elements[] = {
	[SYNTAX_TEXT] = "configuration-text",
	[SYNTAX_SET] = "configuration-set",
	[SYNTAX_JSON] = "configuration-json",
};

struct tree *find_committed(const struct call *call)
{
	g_auto(commit_status_t) status = committer_status(call->session->server->committer);

	return g_steal_pointer(&status.head);
}

struct tree *find_rollback(const struct call *call, const char *name, GError **error)
{
	struct store *store = call->session->server->store;
	guint64 number;

	if (g_str_equal(name, "rescue"))
		return stored_rescue(store, error);
	if (!g_ascii_string_to_unsigned(name, 10, 0, G_MAXUINT, &number, NULL)) {
		fail(error, "a rollback is a number or 'rescue', not '%s'", name);
		return NULL;
	}
	return number ? stored_rollback(store, number, error) : find_committed(call);
}

bool choose_format(const struct call *call, const char *format, struct print_options *options,
                   GError **error)
{
	*options = (struct print_options){
		.syntax = SYNTAX_XML,
		.hide_secrets = !caller_may(call, PERMIT_SECRET, NULL) ||
	                        xml_attribute(call->request, "hide-secrets"),
		.rights = login_class_to_see(call->class),
	};
	return !format || syntax_from_name(format, &options->syntax) ||
	       fail(error, "the format must be text, set, xml or json, not '%s'", format);
}

static void write_difference(struct reply *reply, const struct tree *from, const struct tree *to,
                             const struct print_options *options, struct report *report)
{
	g_autofree char *patch = tree_diff(from, to, options, report);

	if (!patch)
		return;
	reply_open(reply, "configuration-information");
	reply_text(reply, "configuration-output", *patch ? patch : "\n");
	reply_close(reply);
}

bool write_configuration(struct reply *reply, const struct tree *from, const struct tree *tree,
                         const struct print_options *options)
{
	g_autoptr(report_t) report = report_new();

	if (from) {
		write_difference(reply, from, tree, options, report);
	} else if (options->syntax == SYNTAX_XML) {
		reply_open(reply, "configuration");
		tree_write_xml(tree, options, reply, report);
		reply_close(reply);
	} else {
		g_autofree char *text = tree_print(tree, options, report);
		reply_text(reply, text_elements[options->syntax], text);
	}
	return reply_findings(reply, report);
}

static bool read_options(const struct call *call, struct print_options *options, GError **error)
{
	const xmlNode *request = call->request;

	if (!check_options(request, OPTIONS("configuration"), error) ||
	    !choose_format(call, xml_attribute(request, "format"), options, error))
		return false;
	options->filter = xml_child(request, "configuration") ? request : NULL;
	options->level = xml_attribute(request, "level");
	options->path = xml_attribute(request, "path");
	options->relative = xml_attribute(request, "relative");
	options->inheritance = xml_attribute(request, "inherit");
	options->no_comments = xml_attribute(request, "no-comments");
	return true;
}

/* The named database, with the head on which it is based. */
static bool read_database(const struct call *call, struct change *database, GError **error)
{
	const char *name = xml_attribute(call->request, "database") ?: "candidate";

	if (g_str_equal(name, "committed")) {
		database->base = find_committed(call);
		database->tree = tree_ref(database->base);
		return true;
	}
	if (!g_str_equal(name, "candidate"))
		return fail(error, "the database must be candidate or committed, not '%s'", name);
	if (!caller_may(call, PERMIT_CONFIGURE, error))
		return false;
	*database = editor_snapshot(call->session->editor);
	return true;
}

static bool get_configuration(struct call *call, GError **error)
{
	const char *rollback = xml_attribute(call->request, "rollback");
	bool compare = xml_attribute(call->request, "compare");
	g_auto(change_t) database = {0};
	g_autoptr(tree_t) earlier = NULL;
	struct print_options options;

	if (!read_options(call, &options, error) || !read_database(call, &database, error))
		return false;
	/* A private candidate shows its own changes only, whatever others have committed. */
	if (compare && (!rollback || g_str_equal(rollback, "0")))
		return write_configuration(call->reply, database.base, database.tree, &options);
	if (rollback && !(earlier = find_rollback(call, rollback, error)))
		return false;
	if (compare)
		return write_configuration(call->reply, earlier, database.tree, &options);
	return write_configuration(call->reply, NULL, earlier ?: database.tree, &options);
}

const struct operation get_operations[] = {
	{"get-configuration", PERMIT_SOME_CONFIGURATION, get_configuration},
	{0},
};
