#include "common/message.h"
#include "tests/run_suite.h"

#include <sys/mman.h>
#include <unistd.h>

#define LIMIT 200000

/* For each message in the stream, its root's name or its error, with ';' after each. */
static void expect_messages(const char *stream, const char *pattern)
{
	g_autoptr(GString) seen = g_string_new(NULL);
	struct inbox inbox = {memfd_create("stream", 0), g_string_new(NULL)};

	ck_assert_int_eq(pwrite(inbox.fd, stream, strlen(stream), 0), strlen(stream));
	for (;;) {
		g_autoptr(GError) error = NULL;
		g_autoptr(xmlDoc) document = message_receive(&inbox, LIMIT, &error);
		if (!document && !error)
			break;
		g_string_append_printf(seen, "%s;",
		                       error ? error->message
		                             : (const char *)xmlDocGetRootElement(document)->name);
	}
	g_string_free(inbox.received, true);
	close(inbox.fd);
	ck_assert_msg(g_pattern_match_simple(pattern, seen->str), "%s", seen->str);
}

START_TEST(messages_follow_each_other_and_half_of_one_is_dropped)
{
	expect_messages("<a/>]]>]]>\n<?xml version='1.0'?><b/>]]>]]><c/>]]>", "a;b;");
}

START_TEST(a_delimiter_may_straddle_two_reads)
{
	for (size_t size = 65520; size < 65540; size++) {
		g_autofree char *padding = g_strnfill(size, ' ');
		g_autofree char *stream = g_strconcat("<a/>", padding, "]]>]]><b/>]]>]]>", NULL);
		expect_messages(stream, "a;b;");
	}
}

START_TEST(a_bad_message_does_not_spoil_the_next)
{
	expect_messages("<a>]]>]]>]]>]]><b>\xff</b>]]>]]><c/>]]>]]>",
	                "*not well-formed*;*empty;*not well-formed*;c;");
}

START_TEST(entities_cannot_be_declared)
{
	expect_messages("<!DOCTYPE a [<!ENTITY e 'x'>]><a>&e;</a>]]>]]>"
	                "<!DOCTYPE a SYSTEM 'absent.dtd'><a/>]]>]]>",
	                "*DOCTYPE;*DOCTYPE;");
}

START_TEST(deep_and_large_messages_are_refused)
{
	g_autoptr(GString) stream = g_string_new(NULL);

	for (int i = 0; i < LIMIT / 4; i++)
		g_string_append(stream, "<a>");
	g_string_append(stream, "]]>]]>");
	for (int i = 0; i < LIMIT; i++)
		g_string_append(stream, "<a/>");
	g_string_append(stream, "]]>]]><b/>]]>]]>");
	expect_messages(stream->str, "*too deeply;*larger than the limit*;b;");
}

int main(void)
{
	return RUN_TESTS("messages", messages_follow_each_other_and_half_of_one_is_dropped,
	                 a_delimiter_may_straddle_two_reads, a_bad_message_does_not_spoil_the_next,
	                 entities_cannot_be_declared, deep_and_large_messages_are_refused);
}
