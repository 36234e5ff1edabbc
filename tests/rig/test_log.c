/* The events that workers leave for the log. tests/lab/test_logging.py has their text. */
#include "fwdd/log/journal.h"
#include "tests/rig/networks.h"

#define LOGGED(policy) "set security policies " policy " then log session-init session-close\n"
#define QUERY udp("10.0.0.2:1024", "198.51.100.1:53")

static struct event event;

static bool take_event(void)
{
	for (unsigned i = 0; i < rig.workers; i++)
		if (journal_take(worker_journal(pipeline_worker(rig.pipeline, i)), &event))
			return true;
	return false;
}

START_TEST(a_session_is_logged_with_its_translation_and_its_end)
{
	start_firewall();
	expect_passed(LAN, udp("10.0.0.3:1", "198.51.100.1:2"), WAN);
	ck_assert(!take_event());

	rig_commit(MASQUERADE LOGGED(OUTBOUND " policy all"));
	expect_passed(WAN, reply_to(expect_passed(LAN, QUERY, WAN)), LAN);
	ck_assert(take_event() && event.kind == EVENT_CREATE);
	ck_assert_str_eq(event.nat[SOURCE].name.text, "out");
	ck_assert_str_eq(event.service.text, "junos-dns-udp");
	rig_wait(61);
	ck_assert(take_event() && event.kind == EVENT_CLOSE && event.session.out.packets == 1);
	ck_assert_str_eq(event.reason, "idle Timeout");
	ck_assert(!take_event());
}

START_TEST(a_labelled_denial_is_logged_once_with_its_vrfs_zone)
{
	start_provider_edge();
	rig_commit(POLICY("global", "rest", "any", "any", "any", "deny")
	                   LOGGED("global policy rest"));
	for (unsigned i = 0; i < 2; i++)
		expect_dropped(CORE, for_tenant("red", udp("10.1.0.2:1", "10.0.0.2:2")),
		               DROP_POLICY_DENY);
	ck_assert(take_event() && event.kind == EVENT_DENY);
	ck_assert_str_eq(event.zones[0].text, "red-vpn");
	ck_assert_str_eq(event.policy.text, "rest");
	ck_assert_str_eq(event.service.text, "");
	ck_assert(!take_event());
}

START_TEST(with_no_reader_records_are_lost_and_no_packets)
{
	unsigned flows = 9000 * rig.workers;
	uint64_t lost = 0, kept = 0;

	start_firewall();
	rig_commit(LOGGED(OUTBOUND " policy all"));
	for (unsigned port = 1; port <= flows; port++)
		if (rig_send(LAN, udp(kept_printf("10.0.0.2:%u", port), "198.51.100.1:53")) != 1)
			ck_abort_msg("flow %u did not pass", port);
	for (unsigned i = 0; i < rig.workers; i++)
		lost += journal_take_losses(worker_journal(pipeline_worker(rig.pipeline, i)));
	while (take_event())
		kept++;
	ck_assert_uint_gt(lost, 0);
	ck_assert_uint_eq(lost + kept, flows);
}

int main(void)
{
	return RIG_TESTS(a_session_is_logged_with_its_translation_and_its_end,
	                 a_labelled_denial_is_logged_once_with_its_vrfs_zone,
	                 with_no_reader_records_are_lost_and_no_packets);
}
