/* Compiling configuration text, and asking the resulting snapshot about flows. */
#pragma once

#include "fwdd/control/snapshot_build.h"
#include "fwdd/policy/lookup.h"
#include "tests/run_suite.h"

typedef struct snapshot snapshot_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(snapshot_t, snapshot_free)

/* Zones lan, wan and dmz on ge-0/0/0.0, ge-0/0/1.0 and ge-0/0/2.0. */
#define THREE_ZONES                                                                                \
	"set interfaces ge-0/0/0 unit 0 family inet address 10.0.0.1/24\n"                         \
	"set interfaces ge-0/0/1 unit 0 family inet address 203.0.113.1/24\n"                      \
	"set interfaces ge-0/0/2 unit 0 family inet address 10.2.0.1/24\n"                         \
	"set security zones security-zone lan interfaces ge-0/0/0.0\n"                             \
	"set security zones security-zone wan interfaces ge-0/0/1.0\n"                             \
	"set security zones security-zone dmz interfaces ge-0/0/2.0\n"

/* `level` is "from-zone A to-zone B" or "global". */
#define POLICY(level, name, source, destination, application, action)                              \
	"set security policies " level " policy " name " match source-address " source             \
	" destination-address " destination " application " application "\n"                       \
	"set security policies " level " policy " name " then " action "\n"
#define OUTBOUND "from-zone lan to-zone wan"
#define ADDRESS "set security address-book global "

/* These fail the test if the configuration has an error. `previous` may be NULL. */
GBytes *plan_of(const char *config);
struct snapshot *snapshot_after(const struct snapshot *previous, const char *config);
#define snapshot_of(config) snapshot_after(NULL, config)

/* Every error and warning of a configuration, one a line. */
char *findings_of(const char *config);
#define assert_finding(config, expected)                                                           \
	do {                                                                                       \
		g_autofree char *found = findings_of(config);                                      \
		ck_assert_msg(strstr(found, expected), "no \"%s\" in:\n%s", expected, found);      \
	} while (0)

/* From "ZONE SOURCE[,PORT] > ZONE DESTINATION[,PORT] PROTOCOL". A zone's first unit
 * stands for it; a zone of VRFs, for its first VRF behind the first unit with labels. */
struct flow_query flow_in(const struct snapshot *snapshot, const char *text);

/* The name of the policy that decides the flow; "default", or "none" for no policy. */
const char *decider(const struct snapshot *snapshot, const char *flow);
#define assert_decider(snapshot, flow, name) ck_assert_str_eq(decider(snapshot, flow), name)
