/* Commands that are one RPC, whose reply is shown as it arrives. */
#include "cli/actions/action.h"

#include "cli/output/view.h"
#include "cli/rpc/problem.h"
#include "common/array.h"

static bool has_pipe(const struct job *job, const char *name)
{
	return xml_child(job->pipes, name);
}

static bool show_request(struct job *job, const xmlNode *request)
{
	g_autoptr(xmlNode) reply = request_new("rpc-reply", NULL);
	struct view view;
	struct visitor visitor = view_start(&view, &xml_form, job->page, request);

	xmlAddChild(request_add(reply, "rpc", NULL), xmlCopyNode((xmlNode *)request, true));
	visit_element(&visitor, reply);
	return view_finish(&view);
}

static bool show_reply(struct job *job, const xmlNode *request, const struct view_form *form)
{
	if (!shell_stay_connected(job->shell))
		return false;

	g_autoptr(GError) error = NULL;
	struct view view;
	struct visitor visitor = view_start(&view, form, job->page, request);
	g_autoptr(xmlDoc) kept =
		connection_call(&job->shell->connection, request, &visitor, &error);
	bool succeeded = view_finish(&view);

	if (!kept)
		return complain("error: %s\n", error->message);

	const xmlNode *problem = problem_with_column(xmlDocGetRootElement(kept));
	return problem ? point_at_problem(job, problem, 0) : succeeded;
}

bool show_as_text(struct job *job, const xmlNode *request)
{
	return show_reply(job, request, &text_form);
}

static bool send_rpc(struct job *job)
{
	const char *question = job->phrase->command->confirm;

	if (has_pipe(job, "display-rpc"))
		return show_request(job, job->arguments);
	if (question && !terminal_confirm(&job->shell->terminal, question, false))
		return true;
	if (xml_child(job->arguments, "write-file"))
		return capture_to_file(job, xml_text(job->arguments, "write-file"));
	return show_reply(job, job->arguments, form_for(job->arguments, job->pipes));
}

/* mgmtd writes a configuration in each syntax itself. */
static const char *configuration_format(const struct job *job)
{
	if (has_pipe(job, "display-set"))
		return "set";
	if (has_pipe(job, "display-json"))
		return "json";
	return has_pipe(job, "display-xml") ? "xml" : "text";
}

static bool show_in_format(struct job *job, const xmlNode *request, const char *format)
{
	if (has_pipe(job, "display-rpc"))
		return show_request(job, request);
	return show_reply(job, request, g_str_equal(format, "xml") ? &xml_form : &text_form);
}

static xmlNode *saved_configuration_request(const struct job *job)
{
	xmlNode *request = xmlCopyNode((xmlNode *)job->arguments, true);

	if (!xml_child(request, "format"))
		request_add(request, "format", configuration_format(job));
	return request;
}

static bool show_saved_configuration(struct job *job)
{
	g_autoptr(xmlNode) request = saved_configuration_request(job);

	return show_in_format(job, request, xml_text(request, "format"));
}

static xmlNode *configuration_request(const struct job *job, bool committed)
{
	const xmlNode *compare = xml_child(job->pipes, "compare");
	const xmlNode *inheritance = xml_child(job->pipes, "display-inheritance");
	xmlNode *request = request_new("get-configuration", NULL);
	g_autofree char *path = job_rest(job);

	request_set(request, "database", committed ? "committed" : "candidate");
	request_set(request, "format", configuration_format(job));
	request_set(request, "level", committed ? NULL : job->shell->level);
	request_set(request, "path", path);
	if (compare) {
		request_set(request, "compare", "rollback");
		request_set(request, "rollback", xml_text(compare, "rollback") ?: "0");
	}
	if (inheritance)
		request_set(request, "inherit", "inherit");
	if (xml_child(inheritance, "no-comments"))
		request_set(request, "no-comments", "no-comments");
	if (xml_child(xml_child(job->pipes, "display-set"), "relative"))
		request_set(request, "relative", "relative");
	return request;
}

static bool show_configuration(struct job *job)
{
	bool committed = g_str_equal(job->phrase->command->rest, "committed-statement");
	g_autoptr(xmlNode) request = configuration_request(job, committed);
	const char *file = xml_text(xml_child(job->pipes, "compare"), "filename");

	if (has_pipe(job, "compare") && has_pipe(job, "display-set"))
		return complain("error: a comparison has no form as set commands\n");
	if (file)
		return compare_with_file(job, request, file);
	return show_in_format(job, request, configuration_format(job));
}

const struct action *action_for_rpc(const struct command *command)
{
	static const struct action plain = {NULL, send_rpc, OUTPUT_REPLY};
	static const struct action saved = {NULL, show_saved_configuration,
	                                    OUTPUT_SAVED_CONFIGURATION};

	array_foreach(const struct parameter, parameter, command->parameters)
		if (g_str_equal(parameter->element, "format"))
			return &saved;
	return &plain;
}

xmlNode *job_request(const struct job *job)
{
	const struct command *command = job->phrase->command;

	if (xml_child(xml_child(job->pipes, "compare"), "filename"))
		return NULL;
	if (g_strcmp0(command->action, "show-configuration") == 0)
		return configuration_request(job, true);
	if (!command->rpc)
		return NULL;
	return action_for_rpc(command)->run == send_rpc
	               ? xmlCopyNode((xmlNode *)job->arguments, true)
	               : saved_configuration_request(job);
}

const struct action show_actions[] = {
	{"show-configuration", show_configuration, OUTPUT_CONFIGURATION},
	{0},
};
