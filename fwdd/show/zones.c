/* `show security zones`. */
#include "fwdd/show/answer.h"
#include "fwdd/show/show.h"

static void put_units(json_t *row, const struct snapshot *snapshot, const struct zone *zone)
{
	unsigned count = 0;

	list_foreach(unit, snapshot->units)
		count += unit->zone == zone;
	put_number(row, "zones-security-interfaces-bound", count);

	json_t *names = put_child(row, "zones-security-interfaces");
	list_foreach(unit, snapshot->units)
		if (unit->zone == zone)
			put_another(names, "zones-security-interface-name", unit->name);
}

static json_t *zone_row(const struct snapshot *snapshot, const struct zone *zone)
{
	json_t *row = json_object();

	put_text(row, "zones-security-zonename", zone->name);
	put_number(row, "zone-id", zone->id);
	put_text(row, "zones-security-send-reset", zone->tcp_rst ? "On" : "Off");
	put_text(row, "zones-security-policy-configurable", "Yes");
	put_text(row, "zones-security-screen", zone->screen ? zone->screen->name : NULL);
	put_units(row, snapshot, zone);
	list_foreach(instance, snapshot->instances)
		if (instance->zone == zone)
			put_another(row, "zones-security-vrf-name", instance->name);
	return row;
}

ANSWER(show_zones)
{
	const struct zone *only;

	if (!answer_zone(answer, "get-zones-named-information", &only, error))
		return false;
	answer_open(answer, "zones-information");
	list_foreach(zone, answer->snapshot->zones)
		if (!only || zone == only)
			answer_write(answer, "zones-security", zone_row(answer->snapshot, zone));
	return true;
}
