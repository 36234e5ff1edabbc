/* What `explain` and `commit check sessions` foretell is what then happens. */
#include "fwdd/explain/foresee.h"
#include "fwdd/route/rib.h"
#include "fwdd/show/steps.h"
#include "tests/rig/networks.h"
#include "tests/rig/wire.h"

#define SCREEN "set security screen ids-option guard "

static void add_filters(void)
{
	static const char *const terms[] = {
		"in term a from source-address 10.1.0.2/32",
		"in term a from tcp-initial",
		"in term a then discard",
		"in term b then accept",
		"out term a from source-address 203.0.113.0/24",
		"out term a from destination-port 80",
		"host term a from source-address 192.168.0.0/16",
		"host term a then discard",
		"host term b then accept",
	};

	for (size_t i = 0; i < G_N_ELEMENTS(terms); i++)
		rig_commit(kept_printf("set firewall family inet filter %s\n", terms[i]));
	rig_commit("set interfaces " BLUE " family inet filter input in\n"
	           "set interfaces " WAN " family inet filter output out\n"
	           "set interfaces lo0.0 family inet filter input host\n");
}

static void start_busy_edge(void)
{
	start_shared_exit();
	rig_commit(ALLOW("blue-site", "system-services ssh") ALLOW("core", "system-services all")
	                   POLICY("from-zone wan to-zone blue-site", "web", "any", "any",
	                          "junos-http", "permit")
	                           POLICY("from-zone blue-vpn to-zone blue-site", "no", "any",
	                                  "any", "junos-ssh", "reject")
	                                   POLICY("from-zone core to-zone junos-host", "no", "any",
	                                          "any", "junos-ssh", "deny") SCREEN
	           "ip spoofing\n" SCREEN "tcp land\n"
	           "set security zones security-zone red-site screen guard\n"
	           "set security flow drop-flow max-sessions 0\n" NAT
	           "destination pool web address 10.0.0.2/32\n" NAT
	           "destination pool web routing-instance blue\n" NAT
	           "destination rule-set in from zone wan\n" NAT
	           "destination rule-set in rule web match destination-address 203.0.113.9/32\n" NAT
	           "destination rule-set in rule web then destination-nat pool web\n");
}

/* A trial points into itself, so it stays here until the next call. */
static const struct trial *explain(const char *unit, const char *vrf, const char *source,
                                   const char *destination, unsigned source_port, unsigned port)
{
	static struct trial trial;

	trial = (struct trial){
		.snapshot = rig.snapshot,
		.fib = rib_fib(rig.rib),
		.unit = unit_named(unit),
		.vrf = vrf ? instance_named(vrf) : NULL,
		.flow = {ip_number_of(rig.family, sample_address(source).bytes),
	                 ip_number_of(rig.family, sample_address(destination).bytes), rig.family,
	                 IPPROTO_TCP, source_port, port},
	};

	trial_run(pipeline_worker(rig.pipeline, 0), &trial);
	return &trial;
}

static const char *pick(GRand *random, const char *const *choices)
{
	return choices[g_rand_int_range(random, 0, g_strv_length((char **)choices))];
}

START_TEST(a_real_packet_meets_the_fate_that_was_explained)
{
	static const char *const units[] = {BLUE, RED, WAN, CORE, CORE, NULL};
	static const char *const vrfs[] = {"blue", "red", "", NULL};
	static const char *const hosts[] = {"10.0.0.1",    "10.0.0.2",    "10.1.0.2",
	                                    "192.0.2.1",   "192.168.0.1", "198.51.100.1",
	                                    "203.0.113.9", NULL};
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	bool met[DROP_REASON_COUNT] = {0};

	start_busy_edge();
	add_filters();
	for (unsigned i = 1; i <= 2000; i++) {
		const char *unit = pick(random, units), *source = pick(random, hosts);
		const char *vrf = g_str_equal(unit, CORE) ? pick(random, vrfs) : "";
		const char *destination = pick(random, hosts);
		unsigned port = g_rand_boolean(random) ? 22 : 80;
		const struct trial *trial =
			explain(unit, *vrf ? vrf : NULL, source, destination, i, port);
		struct sample *sample = syn(kept_printf("%s:%u", source, i),
		                            kept_printf("%s:%u", destination, port));
		struct worker_counters before = rig_counters();

		rig_send(unit, *vrf ? for_tenant(vrf, sample) : sample);
		if (trial->reason != DROP_NONE)
			ck_assert_uint_gt(rig_counters().drops[trial->reason],
			                  before.drops[trial->reason]);
		else if (trial->decision.to_host)
			ck_assert_uint_eq(rig_counters().to_host, before.to_host + 1);
		else
			ck_assert_str_eq(((struct sample *)rig.output->pdata[0])->place,
			                 trial->decision.route.unit->name);
		met[trial->reason] = true;
		rig_wait(1);
	}
	ck_assert(met[DROP_NONE] && met[DROP_SCREEN] && met[DROP_POLICY_DENY] &&
	          met[DROP_POLICY_REJECT] && met[DROP_HOST_INBOUND] && met[DROP_FILTER]);
}

static void assert_explained(const struct trial *trial, const char *words)
{
	json_t *steps = trial_steps(trial);
	g_autofree char *text = json_dumps(steps, 0);

	json_decref(steps);
	ck_assert_msg(strstr(text, words), "no \"%s\" in %s", words, text);
}

START_TEST(a_screen_that_would_refuse_it_is_named)
{
	start_busy_edge();

	const struct trial *forged = explain(RED, NULL, "10.1.0.2", "198.51.100.1", 1, 80);
	assert_explained(forged, "security screen ids-option guard ip spoofing");
	assert_explained(forged, "dropped");
	rig_commit(SCREEN "alarm-without-drop\n");
	forged = explain(RED, NULL, "10.0.0.2", "10.0.0.2", 1, 80);
	assert_explained(forged, "guard raises an alarm");
}

START_TEST(the_term_of_each_filter_is_named)
{
	start_busy_edge();
	add_filters();
	assert_explained(explain(BLUE, NULL, "10.1.0.2", "198.51.100.1", 1, 80),
	                 "filter in term a");
	assert_explained(explain(BLUE, NULL, "10.0.0.2", "198.51.100.1", 1, 80),
	                 "filter out term a");
	assert_explained(explain(BLUE, NULL, "10.0.0.2", "198.51.100.1", 1, 22), "no term of out");
	assert_explained(explain(CORE, NULL, "192.168.0.2", "192.168.0.1", 1, 80),
	                 "filter host term a");
}

START_TEST(a_session_limit_that_is_reached_is_named)
{
	start_busy_edge();
	rig_commit(SCREEN "limit-session source-ip-based 1\n");
	ck_assert_uint_eq(explain(RED, NULL, "10.0.0.2", "10.1.0.2", 2, 80)->reason, DROP_NONE);
	expect_passed(RED, syn("10.0.0.2:1", "10.1.0.2:80"), CORE);

	const struct trial *second = explain(RED, NULL, "10.0.0.2", "10.1.0.2", 2, 80);
	ck_assert_uint_eq(second->reason, DROP_SCREEN);
	assert_explained(second, "ids-option guard limit-session source-ip-based");
	expect_dropped(RED, syn("10.0.0.2:2", "10.1.0.2:80"), DROP_SCREEN);
}

struct foresight {
	struct worker *worker;
	const struct snapshot *candidate;
	unsigned cut;
};

static bool count_if_cut(const struct session_report *report, void *context)
{
	struct foresight *foresight = context;

	foresight->cut += foresee_close(foresight->worker, report, foresight->candidate,
	                                rib_fib(rig.rib)) != CLOSE_NONE;
	return false;
}

static void assert_cuts(const char *lines, unsigned count)
{
	g_autoptr(snapshot_t) candidate = rig_candidate(lines);
	struct foresight foresight = {.candidate = candidate};
	uint64_t before = rig_counters().sessions;

	for (unsigned i = 0; i < rig.workers; i++) {
		foresight.worker = pipeline_worker(rig.pipeline, i);
		for (uint32_t cursor = 0; worker_visit_sessions(foresight.worker, &cursor, 100,
		                                                count_if_cut, &foresight);)
			continue;
	}
	ck_assert_uint_eq(foresight.cut, count);
	assert_sessions(before);
	rig_commit(lines);
	rig_settle();
	assert_sessions(before - count);
}

START_TEST(a_commit_cuts_the_sessions_that_were_foreseen)
{
	start_busy_edge();
	for (unsigned port = 1; port <= 5; port++) {
		expect_passed(BLUE, udp(kept_printf("10.0.0.2:%u", port), "198.51.100.1:53"), WAN);
		expect_passed(BLUE, udp(kept_printf("10.0.0.2:%u", port), "10.1.0.2:53"), CORE);
		expect_passed(RED, udp(kept_printf("10.0.0.2:%u", port), "10.1.0.2:53"), CORE);
	}
	assert_cuts(PERMIT("core", "wan"), 0);
	assert_cuts("delete security policies from-zone red-site to-zone red-vpn\n", 5);
	assert_cuts("delete security nat source\n", 5);
}

int main(void)
{
	return RIG_TESTS(a_real_packet_meets_the_fate_that_was_explained,
	                 a_screen_that_would_refuse_it_is_named, the_term_of_each_filter_is_named,
	                 a_session_limit_that_is_reached_is_named,
	                 a_commit_cuts_the_sessions_that_were_foreseen);
}
