/* `show security screen` and `clear security screen`. */
#include "common/error.h"
#include "fwdd/show/answer.h"
#include "fwdd/show/show.h"

/* The zone that is named, or that holds the unit that is named. */
static const struct zone *chosen_zone(const struct answer *answer, GError **error)
{
	const char *name = answer_argument(answer, "interface");
	const struct unit *unit = name ? snapshot_unit_named(answer->snapshot, name) : NULL;
	const struct zone *zone = unit ? unit->zone : NULL;

	if (!zone && name)
		fail(error, "%s is in no zone", name);
	else if (!zone && answer_zone(answer, "zone", &zone, error) && !zone)
		fail(error, "name a zone or an interface");
	return zone;
}

ANSWER(show_screen_statistics)
{
	const struct zone *zone = chosen_zone(answer, error);
	if (!zone)
		return false;

	json_t *row = json_object();
	for (enum screen_check check = 0; check < SCREEN_CHECKS; check++) {
		g_autofree char *element =
			g_strconcat("ids-statistics-", screen_checks[check].element, NULL);
		json_t *counter = put_child(row, element);
		put_text(counter, "name", screen_checks[check].title);
		put_number(counter, "count", tally_sum(zone->tally, check));
	}
	answer_write(answer, "ids-statistics", row);
	return true;
}

ANSWER(clear_screen_statistics)
{
	const struct zone *zone = chosen_zone(answer, error);

	if (zone)
		tally_clear(zone->tally);
	return zone;
}
