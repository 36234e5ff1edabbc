/* Conditions on TCP flags. `!` binds tightest, then `&` or `+`, then `|` or `,`. */
#include "fwdd/compile/filter_match.h"

struct reader {
	const char *at;
	uint8_t flags;
	bool failed;
};

static bool take(struct reader *reader, const char *marks)
{
	reader->at += strspn(reader->at, " ");
	if (!*reader->at || !strchr(marks, *reader->at))
		return false;
	reader->at++;
	return true;
}

static bool read_word(struct reader *reader)
{
	static const char *const names[] = {"fin", "syn", "rst", "push", "ack", "urgent"};
	g_autofree char *word = g_strndup(reader->at, strcspn(reader->at, " !&+|,()"));
	guint64 mask = 0;

	reader->at += strlen(word);
	for (unsigned bit = 0; bit < G_N_ELEMENTS(names); bit++)
		if (g_str_equal(word, names[bit]))
			mask = 1U << bit;
	if (g_str_has_prefix(word, "0x"))
		g_ascii_string_to_unsigned(word + 2, 16, 1, UINT8_MAX, &mask, NULL);
	reader->failed |= !mask;
	return (reader->flags & mask) == mask;
}

static bool read_alternatives(struct reader *reader);

static bool read_factor(struct reader *reader)
{
	if (take(reader, "!"))
		return !read_factor(reader);
	if (!take(reader, "("))
		return read_word(reader);

	bool holds = read_alternatives(reader);
	reader->failed |= !take(reader, ")");
	return holds;
}

static bool read_alternatives(struct reader *reader)
{
	bool any = false;

	do {
		bool all = true;
		do
			all &= read_factor(reader);
		while (take(reader, "&+"));
		any |= all;
	} while (take(reader, "|,"));
	return any;
}

int tcp_flags_meet(const char *condition, uint8_t flags)
{
	struct reader reader = {condition, flags};
	bool holds = read_alternatives(&reader);

	return reader.failed || *reader.at ? -1 : holds;
}
