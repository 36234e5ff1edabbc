#include "common/array.h"
#include "schema/op/command.h"
#include "tests/run_suite.h"

#include <libxml/parser.h>

static const char *const files[] = {
	"first.xml",
	"<commands><command name='list' rpc='get' help='h'>"
	"  <argument name='unit' element='name' type='unit-name' mandatory='true' help='h'/>"
	"  <choice><flag name='terse' help='h'/><flag name='detail' help='h'/></choice>"
	"</command></commands>",
	"second.xml",
	"<commands><command name='list'>"
	"  <command name='summary' rpc='get' implies='summary' help='h'>"
	"    <argument name='top' type='uint' range='1..9' help='h'/>"
	"  </command>"
	"</command></commands>",
	NULL,
};

/* Trees are never freed, so they are kept where the leak checker finds them. */
static struct command *volatile root;

/* The error, or else the text of the request's first element. */
static void expect(const char *request, const char *outcome)
{
	g_autoptr(xmlDoc) document = xmlReadDoc(BAD_CAST request, NULL, NULL, 0);
	xmlNode *element = xmlDocGetRootElement(document);
	g_autoptr(GError) error = NULL;

	if (!root) {
		root = commands_new();
		commands_add(root, files);
	}
	bool passed = commands_check_request(root, element, &error);
	ck_assert_str_eq(passed ? xml_text(element, NULL) : error->message, outcome);
}

START_TEST(values_reach_the_handler_in_canonical_form)
{
	expect("<get><name> ge-0/0/1\n</name><terse/></get>", "ge-0/0/1.0");
}

START_TEST(any_command_that_sends_the_rpc_may_match)
{
	expect("<get><top>3</top><summary/></get>", "3");
	expect("<other><word>kept</word></other>", "kept");
}

START_TEST(a_wrong_request_is_told_why)
{
	expect("<get/>", "<get> needs <name>");
	expect("<get><colour/></get>", "<get> takes no <colour>");
	expect("<get><name>lo0</name><name>lo0</name></get>", "<name> is given twice");
	expect("<get><name>lo0</name><detail/><terse/></get>",
	       "<terse> and <detail> exclude each other");
	expect("<get><summary/><top>10</top></get>",
	       "<top>: invalid value; expected a number in the range 1..9");
}

static void expect_help_below(const struct command *parent)
{
	array_foreach(const struct command, command, parent->commands) {
		ck_assert_msg(command->help, "'%s %s' has no help", parent->name, command->name);
		expect_help_below(command);
	}
}

START_TEST(every_operational_command_has_help)
{
	root = commands_load();
	ck_assert_uint_gt(root->commands->len, 0);
	expect_help_below(root);
}

int main(void)
{
	return RUN_TESTS("request", values_reach_the_handler_in_canonical_form,
	                 any_command_that_sends_the_rpc_may_match, a_wrong_request_is_told_why,
	                 every_operational_command_has_help);
}
