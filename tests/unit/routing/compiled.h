/* Compiling `set` lines on top of a small router. */
#pragma once

#include "common/array.h"
#include "routing/backend.h"
#include "routing/frr/change.h"
#include "schema/load.h"
#include "tests/run_suite.h"

#define ROUTER                                                                                     \
	"set interfaces lo0 unit 0 family inet address 192.0.2.1/32\n"                             \
	"set interfaces ge-0/0/0 unit 0 family inet address 10.0.0.1/24\n"                         \
	"set interfaces ge-0/0/0 unit 0 family inet6 address 2001:db8::1/64\n"                     \
	"set interfaces ge-0/0/0 unit 0 family mpls\n"                                             \
	"set interfaces ge-0/0/1 unit 0 family inet address 10.0.1.1/24\n"                         \
	"set routing-options autonomous-system 65000\n"

/* FRR's text with Junos's names for units and instances, or else the errors. */
static inline char *compiled_into(struct report *report, const char *lines)
{
	g_autofree char *text = g_strconcat(ROUTER, lines, NULL);
	g_autoptr(tree_t) tree = tree_effective_from_text(text, report);
	if (!tree)
		return report_errors_text(report);

	g_autoptr(network_t) network = network_read(tree_root(tree), NULL, report);
	g_autoptr(GBytes) input = routing_prepare(tree_root(tree), network, report);
	if (report_failed(report))
		return report_errors_text(report);

	GString *frr = g_string_new_len(g_bytes_get_data(input, NULL), g_bytes_get_size(input));
	array_foreach(const struct network_unit, unit, network->units)
		if (unit->port->kind == PORT_DATA)
			g_string_replace(frr, unit->linux_name, unit->name, 0);
	array_foreach(const struct network_instance, instance, network->instances)
		if (instance->type != INSTANCE_DEFAULT)
			g_string_replace(frr, instance->linux_name, instance->name, 0);
	g_string_replace(frr, VALUE_HERE "\t", " ", 0);
	g_string_replace(frr, "\t", " ", 0);
	return g_string_free_and_steal(frr);
}

static inline char *compiled(const char *lines)
{
	g_autoptr(report_t) report = report_new();

	return compiled_into(report, lines);
}

static inline bool is_warned_of(const char *lines, const char *part)
{
	g_autoptr(report_t) report = report_new();
	g_autofree char *text = compiled_into(report, lines);

	ck_assert_msg(!report_failed(report), "refused: %s", text);
	array_foreach(const struct finding, finding, report_findings(report))
		if (strstr(finding->message, part))
			return true;
	return false;
}

static inline void expect_text(const char *lines, const char *part)
{
	g_autofree char *text = compiled(lines);

	ck_assert_msg(strstr(text, part), "no '%s' in:\n%.3000s", part, text);
}

static inline void expect_no_text(const char *lines, const char *part)
{
	g_autofree char *text = compiled(lines);

	ck_assert_msg(g_regex_match_simple("^[a-z0-9]+\n", text, 0, 0), "refused: %.3000s", text);
	ck_assert_msg(!strstr(text, part), "'%s' in:\n%.3000s", part, text);
}
