/* `set cli` and `show cli`. Client tools wait for these exact answers. */
#include "cli/actions/action.h"

#include "cli/files/reach.h"

#define DEFAULT_TIMESTAMP "%b %d %T"

static bool set_complete_on_space(struct job *job)
{
	bool on = g_str_equal(xml_text(job->arguments, "state"), "on");

	job->shell->complete_on_space = on;
	page_printf(job->page, "%s complete-on-space\n", on ? "Enabling" : "Disabling");
	return true;
}

static bool show_directory(struct job *job)
{
	g_autofree char *directory = g_get_current_dir();

	page_printf(job->page, "Current directory: %s\n", directory);
	return true;
}

static bool set_directory(struct job *job)
{
	const char *directory = xml_text(job->arguments, "directory");
	g_autoptr(GError) error = NULL;

	if (!may_read_file(directory, &error))
		return complain("error: %s\n", error->message);
	if (chdir(directory) < 0)
		return complain("error: cannot enter '%s': %s\n", directory, g_strerror(errno));
	return show_directory(job);
}

static bool set_idle_timeout(struct job *job)
{
	unsigned minutes = xml_number(job->arguments, "minutes", 0), limit = job->shell->idle_limit;

	if (limit && (!minutes || minutes > limit))
		return complain(
			"error: your login class allows an idle timeout of 1 to %u minutes\n",
			limit);
	job->shell->terminal.idle_minutes = minutes;
	if (minutes)
		page_printf(job->page, "Idle timeout set to %u minute%s\n", minutes,
		            minutes == 1 ? "" : "s");
	else
		page_printf(job->page, "Idle timeout disabled\n");
	return true;
}

static bool set_prompt(struct job *job)
{
	g_set_str(&job->shell->own_prompt, xml_text(job->arguments, "prompt"));
	return true;
}

static bool set_screen_length(struct job *job)
{
	struct terminal *terminal = &job->shell->terminal;

	terminal->length = xml_number(job->arguments, "length", 0);
	terminal->length_is_set = true;
	page_printf(job->page, "Screen length set to %u\n", terminal->length);
	return true;
}

static bool set_screen_width(struct job *job)
{
	struct terminal *terminal = &job->shell->terminal;

	terminal->width = xml_number(job->arguments, "width", 0);
	terminal->width_is_set = true;
	page_printf(job->page, "Screen width set to %u\n", terminal->width);
	return true;
}

static void print_timestamp_setting(struct job *job)
{
	if (job->shell->timestamp_format)
		page_printf(job->page, "CLI timestamp set to: %s\n", job->shell->timestamp_format);
	else
		page_printf(job->page, "CLI timestamp disabled\n");
}

static bool set_timestamp(struct job *job)
{
	const char *format = xml_text(job->arguments, "format") ?: DEFAULT_TIMESTAMP;

	g_set_str(&job->shell->timestamp_format,
	          xml_child(job->arguments, "disable") ? NULL : format);
	print_timestamp_setting(job);
	return true;
}

static bool show_settings(struct job *job)
{
	const struct shell *shell = job->shell;
	g_autofree char *directory = g_get_current_dir();

	page_printf(job->page, "CLI complete-on-space set to %s\n",
	            shell->complete_on_space ? "on" : "off");
	if (shell->terminal.idle_minutes)
		page_printf(job->page, "CLI idle-timeout set to %u minutes\n",
		            shell->terminal.idle_minutes);
	else
		page_printf(job->page, "CLI idle-timeout disabled\n");
	page_printf(job->page, "CLI screen-length set to %u\n", shell->terminal.length);
	page_printf(job->page, "CLI screen-width set to %u\n", shell->terminal.width);
	print_timestamp_setting(job);
	page_printf(job->page, "CLI working directory is '%s'\n", directory);
	return true;
}

static bool show_history(struct job *job)
{
	g_auto(GStrv) lines = editor_history();
	unsigned total = g_strv_length(lines);
	unsigned wanted = xml_number(job->arguments, "count", total);

	for (char **line = lines + total - MIN(wanted, total); *line; line++)
		page_printf(job->page, "%s\n", *line);
	return true;
}

const struct action setting_actions[] = {
	{"set-complete-on-space", set_complete_on_space, OUTPUT_TEXT, ANYONE},
	{"set-directory", set_directory, OUTPUT_TEXT, ANYONE},
	{"set-idle-timeout", set_idle_timeout, OUTPUT_TEXT, ANYONE},
	{"set-prompt", set_prompt, OUTPUT_TEXT, ANYONE},
	{"set-screen-length", set_screen_length, OUTPUT_TEXT, ANYONE},
	{"set-screen-width", set_screen_width, OUTPUT_TEXT, ANYONE},
	{"set-timestamp", set_timestamp, OUTPUT_TEXT, ANYONE},
	{"show-cli", show_settings, OUTPUT_LISTING, ANYONE},
	{"show-directory", show_directory, OUTPUT_LISTING, ANYONE},
	{"show-history", show_history, OUTPUT_LISTING, ANYONE},
	{0},
};
