/* `help` and `help apropos`. */
#include "cli/actions/action.h"

#include "common/array.h"
#include "schema/complete.h"

static bool help(struct job *job)
{
	page_printf(job->page,
	            "Type ? anywhere in a line to see what may come next, and Tab to "
	            "complete a word.\n'help apropos TEXT' searches the %s.\n",
	            job->shell->mode == MODE_OPERATIONAL ? "commands" : "statements");
	return true;
}

static void print_if_about(struct job *job, const char *path, const char *name, const char *text)
{
	const char *topic = xml_text(job->arguments, "topic");

	if (strcasestr(name, topic) || strcasestr(text, topic))
		page_printf(job->page, "%s\n    %s\n", path, text);
}

static void search_commands(struct job *job, const struct command *parent, const char *above)
{
	array_foreach(const struct parameter, parameter, parent->parameters) {
		g_autofree char *path = g_strdup_printf(parameter->positional ? "%s<%s>" : "%s%s",
		                                        above, parameter->name);

		print_if_about(job, path, parameter->name, parameter->help);
	}
	array_foreach(const struct command, command, parent->commands) {
		g_autofree char *path = g_strconcat(above, command->name, " ", NULL);

		if (!command->help)
			continue;
		print_if_about(job, path, command->name, command->help);
		search_commands(job, command, path);
	}
}

static bool apropos_command(struct job *job)
{
	search_commands(job, job->shell->operational, "");
	return true;
}

static bool apropos_statement(struct job *job)
{
	g_autoptr(GPtrArray) found =
		complete_apropos(job->shell->level, xml_text(job->arguments, "topic"));

	array_foreach(const struct completion, statement, found)
		page_printf(job->page, "set %s\n    %s\n", statement->word, statement->help ?: "");
	return true;
}

const struct action help_actions[] = {
	{"apropos-command", apropos_command, OUTPUT_LISTING},
	{"apropos-statement", apropos_statement, OUTPUT_LISTING},
	{"help", help, OUTPUT_TEXT},
	{0},
};
