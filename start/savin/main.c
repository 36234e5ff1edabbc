/* `savin NAME` runs savin-NAME from the libexec folder, as git does. */
#include <errno.h>
#include <glib.h>
#include <stdio.h>

static const struct command {
	const char *name, *summary;
} commands[] = {
	{"start", "Run one router in the foreground"},
	{"cli", "Open a router's command line"},
	{"check", "Say whether a configuration file would commit"},
	{"convert", "Print a configuration file in another syntax"},
	{"lab", "Run a topology of routers and Linux hosts"},
	{"bench", "Measure forwarding speed"},
};

static void print_usage(FILE *out)
{
	fputs("Usage: savin COMMAND [ARGUMENT...]\n\n", out);
	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
		fprintf(out, "  %-9s %s\n", commands[i].name, commands[i].summary);
	fputs("\nEach command has --help. `savin --version` prints the version.\n", out);
}

static int run(const char *name, char **argv)
{
	g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
	g_autofree char *bin = g_path_get_dirname(self);
	g_autofree char *relative = g_strconcat("../libexec/savin/savin-", name, NULL);
	g_autofree char *program = g_canonicalize_filename(relative, bin);

	argv[0] = program;
	execv(program, argv);
	fprintf(stderr, "savin: cannot run %s: %s\n", program, g_strerror(errno));
	return 127;
}

int main(int argc, char **argv)
{
	if (argc < 2) {
		print_usage(stderr);
		return 2;
	}
	if (g_str_equal(argv[1], "--help") || g_str_equal(argv[1], "-h")) {
		print_usage(stdout);
		return 0;
	}
	if (g_str_equal(argv[1], "--version")) {
		puts("savin " SAVIN_VERSION);
		return 0;
	}
	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
		if (g_str_equal(argv[1], commands[i].name))
			return run(commands[i].name, argv + 1);
	fprintf(stderr, "savin: unknown command '%s'; see savin --help\n", argv[1]);
	return 2;
}
