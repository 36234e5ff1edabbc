#include "tests/unit/mgmtd/box.h"

#include "common/error.h"
#include "common/process.h"

#include <check.h>
/* Check has a macro of this name. */
#undef fail

struct box box;

static GBytes *text_bytes(const char *text)
{
	return g_bytes_new(text, strlen(text) + 1);
}

static GBytes *prepare_name(const struct node *config, const struct network *network G_GNUC_UNUSED,
                            struct report *report)
{
	const char *name = node_string(config, "system host-name", "");

	if (g_strcmp0(name, box.invalid_name) == 0)
		report_error(report, node_get(config, "system host-name"), "a bad name");
	return text_bytes(name);
}

static GBytes *prepare_port(const struct node *config G_GNUC_UNUSED, const struct network *network,
                            struct report *report G_GNUC_UNUSED)
{
	const struct network_unit *unit = network_unit(network, "ge-0/0/0.0");

	return text_bytes(unit && unit->description ? unit->description : "");
}

static void step(const char *name)
{
	g_string_append_printf(box.steps, "%s;", name);
	if (box.on_step)
		box.on_step();
}

static bool take(char **in_force, GBytes *input, const char *refused, GError **error)
{
	const char *text = g_bytes_get_data(input, NULL);

	if (refused && g_pattern_match_simple(refused, text))
		return fail(error, "'%s' is refused", text);
	g_set_str(in_force, text);
	return true;
}

static bool apply_name(GBytes *input, GError **error)
{
	step("names");
	return take(&box.name, input, box.refused_name, error);
}

static bool apply_port(GBytes *input, GError **error)
{
	step("ports");
	return take(&box.port, input, box.refused_port, error);
}

static bool sweep_names(GBytes *input G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
	step("sweep");
	return true;
}

static const struct backend backends[] = {
	{"names", prepare_name, apply_name, sweep_names},
	{"ports", prepare_port, apply_port},
	{0},
};

static void remove_box(void)
{
	box_halt();
	process_run(ARGV("rm", "-r", box.folder), NULL);
}

void box_create(void)
{
	box.folder = g_dir_make_tmp("savin-XXXXXX", NULL);
	box.database = g_build_filename(box.folder, "config.db", NULL);
	box.initial_file = g_build_filename(box.folder, "initial.conf", NULL);
	box.steps = g_string_new(NULL);
	atexit(remove_box);
}

void box_halt(void)
{
	g_clear_pointer(&box.workspace, workspace_free);
	g_clear_pointer(&box.committer, committer_free);
	g_clear_pointer(&box.store, store_close);
	g_clear_pointer(&box.name, g_free);
	g_clear_pointer(&box.port, g_free);
}

void box_boot(void)
{
	g_autoptr(GError) error = NULL;

	if (!box.folder)
		box_create();
	box_halt();
	box.store = store_open(box.database, &error);
	ck_assert_msg(box.store, "%s", error ? error->message : "");
	box.committer = committer_new(box.store, backends, box.initial_file, &error);
	ck_assert_msg(box.committer, "%s", error ? error->message : "");
	box_tick(0);
	box.workspace = workspace_new(box.committer);
	g_string_truncate(box.steps, 0);
}

bool box_tick(gint64 seconds)
{
	return committer_tick(box.committer, deadline_after(seconds, instant_now()).end);
}

struct editor *box_editor(const char *user, enum edit_mode mode)
{
	struct editor *editor = editor_new(box.workspace, user, 42);

	ck_assert(editor_open(editor, mode, NULL));
	return editor;
}

static bool keep_errors(bool succeeded, const struct report *report)
{
	g_free(box.errors);
	box.errors = report_errors_text(report);
	ck_assert_msg(succeeded == !report_failed(report), "%s", box.errors);
	return succeeded;
}

bool edit(struct editor *editor, const char *command)
{
	g_autoptr(report_t) report = report_new();

	return keep_errors(editor_run(editor, NULL, command, report), report);
}

bool commit_with(struct editor *editor, struct commit_options options)
{
	g_autoptr(report_t) report = report_new();

	options.user = "alice";
	options.client = "cli";
	options.log = options.log ?: "";
	return keep_errors(editor_commit(editor, &options, report), report);
}

bool commit(struct editor *editor)
{
	return commit_with(editor, (struct commit_options){0});
}

bool commit_name(const char *name, struct commit_options options)
{
	g_autoptr(editor_t) editor = box_editor("alice", EDIT_PRIVATE);
	g_autofree char *command = g_strconcat("set system host-name ", name, NULL);

	ck_assert(edit(editor, command));
	return commit_with(editor, options);
}

unsigned history_length(void)
{
	g_autoptr(GPtrArray) history = store_history(box.store, NULL);

	return history->len;
}
