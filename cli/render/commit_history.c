/* show system commit */
#include "cli/render/labelled.h"

static void print_scheduled(struct page *page, const xmlNode *commit)
{
	page_printf(page, "commit requested by %s via %s at %s\n", field(commit, "user"),
	            field(commit, "client"), field(commit, "date-time"));
}

static void print_commit(struct page *page, const xmlNode *commit)
{
	g_auto(GStrv) log = g_strsplit(field(commit, "log"), "\n", -1);

	page_printf(page, "%-3s %s by %s via %s %s\n", field(commit, "sequence-number"),
	            field(commit, "date-time"), field(commit, "user"), field(commit, "client"),
	            field(commit, "comment"));
	/* Each line is indented, so that a comment cannot pass for another commit. */
	for (char **line = log; *line; line++)
		page_printf(page, "    %s\n", *line);
	if (xml_child(commit, "rollback-pending"))
		page_printf(page, "    rollback pending\n");
}

LAYOUT("get-commit-information", {"scheduled-commit", .print = print_scheduled},
       {"commit-history", .print = print_commit});

static void print_revision(struct page *page, const xmlNode *revision)
{
	print_labelled(page, "%s: %s\n", revision,
	               LABELS({"Revision", "revision"}, {"User", "user"}, {"Client", "client"},
	                      {"Time", "date-time"}, {"Comment", "comment"}, {"Log", "log"}));
}

LAYOUT("get-commit-revision-information", {"commit-revision-information", .print = print_revision});

static void print_archival(struct page *page, const xmlNode *archival)
{
	print_labelled(page, "%s%s\n", archival,
	               LABELS({"", "file-name"}, {"Copies waiting: ", "total-files"},
	                      {"The last try failed: ", "last-failure"}));
}

LAYOUT("get-configuration-archival-information",
       {"configuration-archival-information", .print = print_archival});
