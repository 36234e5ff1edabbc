#include "mgmtd/commit/at_time.h"

#include "common/error.h"

#define PATTERN "^\\s*(?:(\\d{4})-(\\d\\d?)-(\\d\\d?)\\s+)?(\\d\\d?):(\\d\\d)(?::(\\d\\d))?\\s*$"

enum field {
	YEAR = 1,
	MONTH,
	DAY,
	HOUR,
	MINUTE,
	SECOND
};

static int field(const GMatchInfo *match, enum field number, int absent)
{
	g_autofree char *digits = g_match_info_fetch(match, number);

	return digits && *digits ? (int)g_ascii_strtoll(digits, NULL, 10) : absent;
}

static GDateTime *time_on(GDateTime *day, const GMatchInfo *match)
{
	return g_date_time_new(
		g_date_time_get_timezone(day), field(match, YEAR, g_date_time_get_year(day)),
		field(match, MONTH, g_date_time_get_month(day)),
		field(match, DAY, g_date_time_get_day_of_month(day)), field(match, HOUR, 0),
		field(match, MINUTE, 0), field(match, SECOND, 0));
}

bool at_time_parse(const char *text, GDateTime *now, gint64 *seconds, GError **error)
{
	g_autoptr(GRegex) regex = g_regex_new(PATTERN, G_REGEX_RAW, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	g_autoptr(GDateTime) first =
		g_regex_match(regex, text, 0, &match) ? time_on(now, match) : NULL;
	if (!first)
		return fail(error, "'%s' is not a time; use hh:mm[:ss] or yyyy-mm-dd hh:mm[:ss]",
		            text);

	g_autoptr(GDateTime) tomorrow = g_date_time_add_days(now, 1);
	g_autoptr(GDateTime) second = time_on(tomorrow, match);
	*seconds = g_date_time_to_unix(g_date_time_compare(first, now) > 0 ? first : second);
	return *seconds > g_date_time_to_unix(now) || fail(error, "'%s' is in the past", text);
}
