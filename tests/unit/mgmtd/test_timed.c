/* `commit confirmed` and `commit at`. */
#include "mgmtd/commit/at_time.h"
#include "tests/run_suite.h"
#include "tests/unit/mgmtd/box.h"

#define NOW ((struct commit_options){0})
#define CONFIRMED(minutes) ((struct commit_options){.confirm_minutes = (minutes)})
#define AT(seconds) ((struct commit_options){.at = time(NULL) + (seconds)})

static void boot_with_unconfirmed_name(void)
{
	box_boot();
	ck_assert(commit_name("safe", NOW));
	ck_assert(commit_name("risky", CONFIRMED(10)));
}

START_TEST(an_unconfirmed_commit_rolls_back_on_time_and_says_so)
{
	boot_with_unconfirmed_name();
	box_tick(450);
	ck_assert_str_eq(box.name, "risky");
	box_tick(600);

	g_auto(commit_status_t) status = committer_status(box.committer);
	ck_assert_str_eq(box.name, "safe");
	assert_contains(status.notice, "automatic rollback complete");
	ck_assert_uint_eq(history_length(), 4);
	box_boot();
	ck_assert_str_eq(box.name, "safe");
}

START_TEST(a_commit_or_a_check_confirms)
{
	boot_with_unconfirmed_name();
	ck_assert(commit_name("risky", NOW));
	box_tick(600);
	ck_assert_str_eq(box.name, "risky");

	ck_assert(commit_name("bold", CONFIRMED(10)));
	ck_assert(commit_name("unused", (struct commit_options){.check_only = true}));
	box_boot();
	box_tick(600);
	ck_assert_str_eq(box.name, "bold");
}

START_TEST(a_failed_commit_confirms_nothing)
{
	boot_with_unconfirmed_name();
	box.invalid_name = "invalid";
	box.refused_name = "refused";
	ck_assert(!commit_name("invalid", (struct commit_options){.check_only = true}));
	ck_assert(!commit_name("refused", NOW));
	box_tick(600);
	ck_assert_str_eq(box.name, "safe");
}

START_TEST(a_second_commit_confirmed_delays_the_return_to_the_last_confirmed)
{
	boot_with_unconfirmed_name();
	g_autoptr(editor_t) editor = box_editor("alice", EDIT_SHARED);

	ck_assert(edit(editor, "set system max-configuration-rollbacks 0"));
	ck_assert(commit_with(editor, CONFIRMED(20)));
	box_tick(600);
	ck_assert_str_eq(box.name, "risky");
	box_tick(1200);
	ck_assert_str_eq(box.name, "safe");
}

START_TEST(the_deadline_outlives_a_restart)
{
	boot_with_unconfirmed_name();
	box_boot();
	ck_assert_str_eq(box.name, "risky");
	box_tick(600);
	ck_assert_str_eq(box.name, "safe");
}

START_TEST(a_dead_backend_only_delays_its_own_rollback)
{
	boot_with_unconfirmed_name();
	box.refused_name = "*";
	ck_assert(!box_tick(600));
	box.refused_name = NULL;
	ck_assert(box_tick(600));
	ck_assert_str_eq(box.name, "safe");
}

START_TEST(no_clock_can_stretch_a_deadline)
{
	static const struct {
		struct instant now;
		gint64 left;
	} cases[] = {
		{{5100, 150, "first"}, 500}, {{0, 150, "first"}, 500},
		{{9999, 150, "first"}, 500}, {{5000, 650, "first"}, 0},
		{{5200, 9, "second"}, 400},  {{5600, 9, "second"}, 0},
		{{0, 9, "second"}, 0},
	};
	struct deadline deadline = deadline_after(600, (struct instant){5000, 50, "first"});

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		struct deadline resumed = deadline_resume(&deadline, cases[i].now);
		ck_assert_int_eq(deadline_left(&deadline, cases[i].now), cases[i].left);
		ck_assert_int_eq(resumed.end.uptime, cases[i].now.uptime + cases[i].left);
	}
}

START_TEST(a_scheduled_commit_waits_for_its_time_through_a_restart)
{
	box_boot();
	ck_assert(commit_name("later", AT(600)));
	box_boot();
	box_tick(450);
	ck_assert_str_eq(box.name, "");
	box_tick(600);
	ck_assert_str_eq(box.name, "later");

	box_boot();
	ck_assert(commit_name("next", NOW));
}

START_TEST(a_scheduled_commit_holds_off_others_until_it_is_cancelled)
{
	box_boot();
	ck_assert(commit_name("later", AT(600)));
	ck_assert(!commit_name("sooner", NOW));
	assert_contains(box.errors, "clear system commit");

	ck_assert(committer_cancel_scheduled(box.committer, NULL));
	ck_assert(!committer_cancel_scheduled(box.committer, NULL));
	box_boot();
	box_tick(600);
	ck_assert_str_eq(box.name, "");
}

START_TEST(a_scheduled_commit_that_fails_says_why)
{
	box_boot();
	ck_assert(commit_name("later", AT(600)));
	box.refused_name = "later";
	box_tick(600);

	g_auto(commit_status_t) status = committer_status(box.committer);
	assert_contains(status.notice, "'later' is refused");
	ck_assert(commit_name("next", NOW));
}

START_TEST(a_time_of_day_means_its_next_occurrence)
{
	static const struct {
		const char *text;
		gint64 ahead; /* 0 if it is refused */
	} cases[] = {
		{"12:00:30", 30},
		{"13:00", 3600},
		{"12:00", 86400},
		{"9:00", 21 * 3600},
		{"25:00", 0},
		{"2030-01-01 0:00", 43200},
		{"2029-12-31 11:00", 0},
		{"2030-02-30 1:00", 0},
		{"noon", 0},
		{"13:00 sharp", 0},
		{"", 0},
	};
	g_autoptr(GDateTime) now = g_date_time_new_utc(2029, 12, 31, 12, 0, 0);

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		gint64 seconds;
		bool parsed = at_time_parse(cases[i].text, now, &seconds, NULL);
		ck_assert_int_eq(parsed ? seconds - g_date_time_to_unix(now) : 0, cases[i].ahead);
	}
}

int main(void)
{
	return RUN_TESTS(
		"timed", an_unconfirmed_commit_rolls_back_on_time_and_says_so,
		a_commit_or_a_check_confirms, a_failed_commit_confirms_nothing,
		a_second_commit_confirmed_delays_the_return_to_the_last_confirmed,
		the_deadline_outlives_a_restart, a_dead_backend_only_delays_its_own_rollback,
		no_clock_can_stretch_a_deadline,
		a_scheduled_commit_waits_for_its_time_through_a_restart,
		a_scheduled_commit_holds_off_others_until_it_is_cancelled,
		a_scheduled_commit_that_fails_says_why, a_time_of_day_means_its_next_occurrence);
}
