#include "tests/unit/security/helpers.h"

#include "common/array.h"
#include "fwdd/compile/backend.h"
#include "schema/effective.h"
#include "schema/load.h"

static GBytes *prepare(const char *config, struct report *report)
{
	g_autoptr(tree_t) written = tree_load(NULL, config, strlen(config), NULL, report);
	if (!written)
		return NULL;
	g_autoptr(tree_t) tree = tree_effective(written, report);
	g_autoptr(network_t) network = network_read(tree_root(tree), NULL, report);
	return forwarding_prepare(tree_root(tree), network, report);
}

GBytes *plan_of(const char *config)
{
	g_autoptr(report_t) report = report_new();
	GBytes *plan = prepare(config, report);
	g_autofree char *errors = report_errors_text(report);

	ck_assert_msg(!report_failed(report), "%.3000s", errors);
	return plan;
}

struct snapshot *snapshot_after(const struct snapshot *previous, const char *config)
{
	static const char *const ports[] = {"ge-0/0/0", "ge-0/0/1"};
	static const struct chassis chassis = {ports, G_N_ELEMENTS(ports), 3};
	g_autoptr(GBytes) plan = plan_of(config);
	struct snapshot *snapshot = snapshot_build(plan, &chassis, previous, NULL);

	ck_assert_ptr_nonnull(snapshot);
	return snapshot;
}

char *findings_of(const char *config)
{
	g_autoptr(report_t) report = report_new();
	GString *text = g_string_new(NULL);

	g_bytes_unref(prepare(config, report));
	array_foreach(const struct finding, finding, report_findings(report)) {
		g_autofree char *line = finding_text(finding);
		if (finding->kind != FINDING_INERT)
			g_string_append_printf(text, "%s\n", line);
	}
	return g_string_free(text, false);
}

static struct flow_side side_named(const struct snapshot *snapshot, const char *name)
{
	const struct zone *zone = snapshot_zone_named(snapshot, name);

	ck_assert_msg(zone, "no zone %s", name);
	list_foreach(unit, snapshot->units) {
		if (unit->zone == zone)
			return (struct flow_side){unit, zone, unit->instance};
		list_foreach(instance, snapshot->instances)
			if (unit->mpls && instance->zone == zone)
				return (struct flow_side){unit, zone, instance};
	}
	return (struct flow_side){.zone = zone};
}

static ip_number read_end(const char *text, uint8_t *family, uint16_t *port)
{
	g_auto(GStrv) parts = g_strsplit(text, ",", 2);
	struct ip_prefix address;

	ck_assert(ip_parse(parts[0], &address));
	*family = address.family;
	*port = parts[1] ? g_ascii_strtoull(parts[1], NULL, 10) : 0;
	return ip_number_of(address.family, address.bytes);
}

static uint8_t read_protocol(const char *text)
{
	static const char *const names[] = {
		[1] = "icmp", [6] = "tcp", [17] = "udp", [58] = "icmp6"};

	for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
		if (g_strcmp0(names[i], text) == 0)
			return i;
	return g_ascii_strtoull(text, NULL, 10);
}

struct flow_query flow_in(const struct snapshot *snapshot, const char *text)
{
	g_auto(GStrv) words = g_strsplit(text, " ", -1);
	struct flow_query query = {0};

	ck_assert_uint_eq(g_strv_length(words), 6);
	query.from = side_named(snapshot, words[0]);
	query.source = read_end(words[1], &query.family, &query.source_port);
	query.to = side_named(snapshot, words[3]);
	query.destination = read_end(words[4], &query.family, &query.destination_port);
	query.protocol = read_protocol(words[5]);
	return query;
}

const char *decider(const struct snapshot *snapshot, const char *flow)
{
	struct flow_query query = flow_in(snapshot, flow);
	const struct policy *policy = policy_lookup(snapshot, &query).policy;

	if (!policy)
		return "none";
	return policy == policy_default(&snapshot->policies) ? "default" : policy->name;
}
