/* `request support information`: the router's state in one listing, with no secret in it. */
#include "cli/actions/action.h"

static const char *const commands[] = {
	"show version",
	"show system uptime",
	"show system alarms",
	"show system storage",
	"show system memory",
	"show system processes extensive",
	"show system commit",
	"show configuration",
	"show interfaces extensive",
	"show arp no-resolve",
	"show route summary",
	"show ospf neighbor",
	"show bgp summary",
	"show ldp session",
	"show security flow status",
	"show security flow statistics",
	"show log messages",
};

static void show_section(struct job *job, const char *command)
{
	g_autoptr(line_t) line = line_split(command, command);
	g_auto(phrase_t) phrase = phrase_start(job->shell->operational, line, 0, line->words->len);
	g_auto(mistake_t) mistake = {0};
	g_autoptr(xmlNode) pipes = request_new("pipes", NULL);
	struct job section = {job->shell, &phrase, phrase.arguments, pipes, job->page};

	if (!job_read(&section, &phrase, &mistake))
		g_error("%s: %s", command, mistake.message);

	g_autoptr(xmlNode) request = job_request(&section);
	request_set(request, "hide-secrets", "hide-secrets");
	page_printf(job->page, "\n> %s\n\n", command);
	/* A part that fails, as when a daemon is down, must not lose the rest. */
	if (!show_as_text(&section, request))
		page_printf(job->page, "(not available)\n");
}

static bool show_support_information(struct job *job)
{
	for (size_t i = 0; i < G_N_ELEMENTS(commands) && page_is_wanted(job->page) &&
	                   !job->shell->terminal.interrupted;
	     i++)
		show_section(job, commands[i]);
	return true;
}

const struct action support_actions[] = {
	{"support-information", show_support_information, OUTPUT_LISTING, "view"},
	{0},
};
