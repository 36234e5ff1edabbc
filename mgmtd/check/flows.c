#include "mgmtd/check/flows.h"

#include "common/array.h"
#include "common/error.h"
#include "fwdd/compile/backend.h"
#include "fwdd/compile/statics.h"
#include "schema/op/command.h"

#include <gio/gio.h>
#include <stdio.h>

static json_t *read_arguments(const struct command *commands, const char *question, GError **error)
{
	g_autoptr(xmlDoc) document = xmlNewDoc(NULL);
	xmlNode *request = xmlNewNode(NULL, BAD_CAST "get-security-explanation");
	g_auto(GStrv) words = NULL;

	xmlDocSetRootElement(document, request);
	if (!g_shell_parse_argv(question, NULL, &words, error))
		return NULL;
	for (char **word = words; *word; word += 2) {
		if (!word[1]) {
			fail(error, "'%s' needs a value after it", *word);
			return NULL;
		}
		xmlNewTextChild(request, NULL, BAD_CAST word[0], BAD_CAST word[1]);
	}
	if (!commands_check_request(commands, request, error))
		return NULL;

	json_t *arguments = json_object();
	xml_foreach(argument, request, NULL)
		json_object_set_new(arguments, (const char *)argument->name,
		                    json_string(xml_content(argument)));
	return arguments;
}

static const char *failure_of(const json_t *answer, const char *expected)
{
	const char *reason = json_get_string(answer, "drop-reason");

	if (!expected)
		return NULL;
	if (g_str_equal(expected, "pass"))
		return reason ? "it must pass, and is dropped" : NULL;
	/* A learned route could let it through, so that would prove nothing. */
	if (g_strcmp0(reason, "no-route") == 0)
		return "it is dropped only for lack of a route; add a static one to the file";
	return reason ? NULL : "it must be dropped, and passes";
}

static char *describe(const struct commit_plan *plan, json_t *questions)
{
	g_autoptr(report_t) heard_already = report_new();
	g_autoptr(GBytes) compiled = forwarding_prepare(plan->config, plan->network, heard_already);
	g_autofree char *encoded =
		g_base64_encode(g_bytes_get_data(compiled, NULL), g_bytes_get_size(compiled));
	json_t *ports = json_array();

	array_foreach(const struct network_port, port, plan->network->ports)
		if (port->kind == PORT_DATA)
			json_array_append_new(ports, json_string(port->name));

	g_autoptr(json_t) input = json_pack("{ss so so sO}", "plan", encoded, "statics",
	                                    forwarding_statics(plan->network), "ports", ports,
	                                    "questions", questions);
	return json_dumps(input, JSON_COMPACT);
}

/* The forwarder's code is in a program of its own, so that a plain check needs no DPDK. */
static json_t *ask_forwarder(const struct commit_plan *plan, json_t *questions, GError **error)
{
	g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
	g_autofree char *folder = g_path_get_dirname(self);
	g_autofree char *program = g_build_filename(folder, "savin-explain", NULL);
	g_autofree char *input = describe(plan, questions), *output = NULL;
	g_autoptr(GSubprocess) child =
		g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE,
	                         error, program, NULL);

	if (!child || !g_subprocess_communicate_utf8(child, input, NULL, &output, NULL, error))
		return NULL;

	json_t *explanations = json_loads(output, 0, NULL);
	if (!explanations)
		fail(error, "%s gave no answer", program);
	return explanations;
}

/* The questions to put to the forwarder, and beside each the start of its answer. */
struct inquiry {
	const struct command *commands;
	json_t *questions, *answers;
};

static void add_questions(const struct inquiry *inquiry, char **flows, const char *expected)
{
	for (; flows && *flows; flows++) {
		g_autoptr(GError) error = NULL;
		json_t *arguments = read_arguments(inquiry->commands, *flows, &error);

		json_array_append_new(inquiry->questions, arguments ?: json_object());
		json_array_append_new(inquiry->answers, json_pack("{ss ss* ss*}", "flow", *flows,
		                                                  "expected", expected, "failure",
		                                                  error ? error->message : NULL));
	}
}

static void judge(json_t *answer, json_t *explanation, const GError *error)
{
	const char *failure = error ? error->message : json_get_string(explanation, "error");

	if (json_get_string(answer, "failure"))
		return;
	if (!failure) {
		json_object_update(answer, explanation);
		failure = failure_of(answer, json_get_string(answer, "expected"));
	}
	if (failure)
		json_object_set_new(answer, "failure", json_string(failure));
}

json_t *flows_answer(const struct commit_plan *plan, const struct questions *questions)
{
	/* Static, since commands are never freed. */
	static struct inquiry inquiry;
	g_autoptr(json_t) asked = json_array();
	g_autoptr(GError) error = NULL;

	if (!questions->explain && !questions->pass && !questions->drop)
		return json_array();
	inquiry = (struct inquiry){commands_load(), asked, json_array()};
	add_questions(&inquiry, questions->explain, NULL);
	add_questions(&inquiry, questions->pass, "pass");
	add_questions(&inquiry, questions->drop, "drop");

	g_autoptr(json_t) explanations = ask_forwarder(plan, asked, &error);
	for (size_t i = 0; i < json_array_size(inquiry.answers); i++)
		judge(json_array_get(inquiry.answers, i), json_array_get(explanations, i), error);
	return inquiry.answers;
}

bool flows_hold(const json_t *answers)
{
	for (size_t i = 0; i < json_array_size(answers); i++)
		if (json_get_string(json_array_get(answers, i), "failure"))
			return false;
	return true;
}

static void print_steps(const json_t *answer)
{
	const json_t *step;
	size_t i;

	json_array_foreach(json_object_get(answer, "step"), i, step) {
		printf("  %s: %s\n", json_get_string(step, "stage"),
		       json_get_string(step, "result"));
		if (json_get_string(step, "statement"))
			printf("    from: %s\n", json_get_string(step, "statement"));
		if (json_get_string(step, "missing"))
			printf("    needs: set %s\n", json_get_string(step, "missing"));
	}
}

void flows_print(const json_t *answers)
{
	const json_t *answer;
	size_t i;

	json_array_foreach(answers, i, answer) {
		const char *flow = json_get_string(answer, "flow"),
			   *failure = json_get_string(answer, "failure");
		const char *reason = json_get_string(answer, "drop-reason");

		if (json_get_string(answer, "verdict"))
			printf("\n%s%s%s: %s\n", json_get_string(answer, "verdict"),
			       reason ? " by " : "", reason ?: "", flow);
		if (failure || !json_get_string(answer, "expected"))
			print_steps(answer);
		fflush(stdout);
		if (failure)
			fprintf(stderr, "error: %s: %s\n", flow, failure);
	}
}
