/* The schema files themselves. */
#include "common/array.h"
#include "common/xml.h"
#include "schema/language/declare.h"
#include "tests/run_suite.h"

#include <glob.h>
#include <libxml/parser.h>
#include <libxml/relaxng.h>

static bool is_valid(xmlDoc *document)
{
	xmlRelaxNGParserCtxt *parser = xmlRelaxNGNewParserCtxt("schema/config.rng");
	xmlRelaxNG *grammar = xmlRelaxNGParse(parser);
	xmlRelaxNGValidCtxt *validator = xmlRelaxNGNewValidCtxt(grammar);
	bool valid = grammar && !xmlRelaxNGValidateDoc(validator, document);

	xmlRelaxNGFreeValidCtxt(validator);
	xmlRelaxNGFree(grammar);
	xmlRelaxNGFreeParserCtxt(parser);
	return valid;
}

static void expect_paths_exist(const struct statement *user, const char *paths)
{
	g_auto(GStrv) alternatives = g_strsplit(paths ?: "", "|", -1);

	for (char **path = alternatives; *path; path++) {
		g_auto(GStrv) names = split_words(*path);
		const struct statement *target = schema_root();
		for (char **name = names; target && *name; name++)
			target = statement_child(target, *name);
		ck_assert_msg(target && target->argument_count, "%s names '%s'",
		              statement_path(user), *path);
	}
}

static void expect_references_exist(const struct statement *statement)
{
	for (unsigned i = 0; i < statement->argument_count && statement->fate == FATE_IMPLEMENTED;
	     i++) {
		expect_paths_exist(statement, statement->arguments[i].ref);
		expect_paths_exist(statement, statement->arguments[i].suggest);
	}
	array_foreach(struct statement, child, statement->children)
		expect_references_exist(child);
}

static void expect_elements_distinct(const struct statement *parent)
{
	array_foreach(struct statement, child, parent->children) {
		ck_assert_msg(statement_with_element(parent, child->element) == child, "%s",
		              statement_path(child));
		ck_assert_msg(child->general || !xmlValidateNCName(BAD_CAST child->element, 0),
		              "%s", statement_path(child));
		expect_elements_distinct(child);
	}
}

START_TEST(every_file_follows_the_grammar)
{
	glob_t files;

	ck_assert_int_eq(glob("schema/config/*.xml", 0, NULL, &files), 0);
	for (char **file = files.gl_pathv; *file; file++) {
		g_autoptr(xmlDoc) document = xmlReadFile(*file, NULL, 0);
		ck_assert_msg(is_valid(document), "%s", *file);
	}
	globfree(&files);
}
END_TEST

START_TEST(the_grammar_refuses_a_misspelt_attribute)
{
	g_autoptr(xmlDoc) document = xmlReadDoc(
		BAD_CAST "<schema><flag name='a' help='A' fait='inert'/></schema>", NULL, NULL, 0);

	ck_assert(!is_valid(document));
}
END_TEST

START_TEST(every_reference_names_a_list)
{
	expect_references_exist(schema_root());
}
END_TEST

START_TEST(every_statement_has_its_own_element)
{
	expect_elements_distinct(schema_root());
}
END_TEST

int main(void)
{
	return RUN_TESTS("declarations", every_file_follows_the_grammar,
	                 the_grammar_refuses_a_misspelt_attribute, every_reference_names_a_list,
	                 every_statement_has_its_own_element);
}
