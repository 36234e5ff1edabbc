/* savin convert: prints a configuration in another syntax. */
#include "common/array.h"
#include "schema/load.h"
#include "schema/print.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>

#define EXIT_USAGE 2

static int convert(const char *file, enum syntax syntax)
{
	g_autoptr(report_t) report = report_new();
	g_autoptr(tree_t) tree = tree_load_file(file, report);

	array_foreach(struct finding, finding, report_findings(report)) {
		g_autofree char *text = finding_text(finding);
		fprintf(stderr, "%s: %s\n", finding_is_error(finding) ? "error" : "warning", text);
	}
	if (!tree)
		return EXIT_FAILURE;

	g_autofree char *text = tree_print(tree, &(struct print_options){.syntax = syntax}, report);
	if (fputs(text, stdout) == EOF || fflush(stdout)) {
		fprintf(stderr, "error: cannot write the result: %s\n", g_strerror(errno));
		return EXIT_FAILURE;
	}
	return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
	g_autofree char *target = NULL;
	const GOptionEntry entries[] = {
		{"to", 0, 0, G_OPTION_ARG_STRING, &target, "The syntax to print",
	         "set|text|xml|json"},
		{NULL},
	};
	g_autoptr(GOptionContext) context = g_option_context_new("FILE");
	g_autoptr(GError) error = NULL;
	enum syntax syntax;

	setlocale(LC_CTYPE, "C.UTF-8");
	g_set_prgname("savin convert");
	g_option_context_set_summary(context, "Prints FILE, which is in any syntax, in another. "
	                                      "A FILE of - is standard input.");
	g_option_context_add_main_entries(context, entries, NULL);
	if (!g_option_context_parse(context, &argc, &argv, &error))
		fprintf(stderr, "savin convert: %s\n", error->message);
	else if (!syntax_from_name(target, &syntax))
		fprintf(stderr, "savin convert: --to must be set, text, xml or json\n");
	else if (argc != 2)
		fprintf(stderr, "savin convert: name one FILE\n");
	else
		return convert(argv[1], syntax);
	return EXIT_USAGE;
}
