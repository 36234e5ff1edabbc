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

static json_t *screen_row(const struct screen *screen)
{
	json_t *row = json_object();

	for (enum screen_check check = 0; check < SCREEN_CHECKS; check++) {
		const struct screen_check_info *info = &screen_checks[check];
		if (!screen->limits[check])
			continue;

		g_autofree char *name = g_strchug(
			g_strconcat(info->title, info->threshold ? " threshold" : "", NULL));
		json_t *setting = put_child(row, "ids-option-setting");
		put_text(setting, "name", name);
		if (info->threshold)
			put_number(setting, "value", screen->limits[check]);
		else
			put_text(setting, "value", "enabled");
	}
	if (screen->alarm_without_drop) {
		json_t *setting = put_child(row, "ids-option-setting");
		put_text(setting, "name", "Alarm without drop");
		put_text(setting, "value", "enabled");
	}
	return row;
}

ANSWER(show_screen)
{
	const char *name = answer_argument(answer, "screen-name") ?: "";

	list_foreach(screen, answer->snapshot->screens)
		if (g_str_equal(screen->name, name)) {
			answer_write(answer, "show-ids-status", screen_row(screen));
			return true;
		}
	return fail(error, "there is no screen '%s'", name);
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
