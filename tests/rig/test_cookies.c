/* SYN cookies, and the sessions that they splice. */
#include "tests/rig/networks.h"
#include "tests/rig/sample_layout.h"

#define C 1000U
#define S 0xfffffffeU
#define SERVER "198.51.100.1:80"
#define client(...) tcp("10.0.0.2:1024", SERVER, .flags = __VA_ARGS__)
#define server_to(to, ...) tcp(SERVER, to, .flags = __VA_ARGS__)
#define GUARD(zone)                                                                                \
	"set security screen ids-option guard tcp syn-flood attack-threshold 1\n"                  \
	"set security zones security-zone " zone " screen guard\n"

#define sequence_of(sample) get32(payload_of(sample) + 4)
#define ack_of(sample) get32(payload_of(sample) + 8)
#define flags_of(sample) payload_of(sample)[13]
#define window_of(sample) get16(payload_of(sample) + 14)
#define mss_of(sample) get16(payload_of(sample) + 22)

/* Starts a flood of one SYN, and returns the cookie that the client then gets. */
static uint32_t ask_for_cookie(void)
{
	start_firewall();
	rig_commit(GUARD("lan") MASQUERADE);
	expect_passed(LAN, syn("10.0.0.9:9", SERVER), WAN);

	struct sample *offer =
		expect_answered(LAN, client(TH_SYN, C, .mss = 1410), DROP_SCREEN, LAN);
	ck_assert_uint_eq(flags_of(offer), TH_SYN | TH_ACK);
	ck_assert_uint_eq(ack_of(offer), C + 1);
	ck_assert_uint_eq(window_of(offer), 0);
	assert_sessions(1);
	return sequence_of(offer);
}

/* Returns the client's address as the server sees it. */
static const char *return_cookie(uint32_t cookie)
{
	struct sample *opening = expect_passed(LAN, client(TH_ACK, C + 1, cookie + 1), WAN);

	ck_assert_uint_eq(flags_of(opening), TH_SYN);
	ck_assert_uint_eq(sequence_of(opening), C);
	ck_assert_uint_eq(ack_of(opening), 0);
	ck_assert_uint_eq(mss_of(opening), 1400);
	return source_of(opening);
}

static struct sample *came_out_at(const char *place)
{
	for (unsigned i = 0; i < rig.output->len; i++) {
		struct sample *sample = rig.output->pdata[i];
		if (g_str_equal(sample->place, place) && describe(sample))
			return sample;
	}
	ck_abort_msg("nothing came out at %s", place);
}

START_TEST(a_client_that_returns_its_cookie_is_spliced_to_the_server)
{
	uint32_t cookie = ask_for_cookie();
	const char *outside = return_cookie(cookie);

	ck_assert_uint_eq(rig_send(WAN, server_to(outside, TH_SYN | TH_ACK, S, C + 1)), 2);
	ck_assert_uint_eq(ack_of(came_out_at(WAN)), S + 1);
	ck_assert_uint_eq(flags_of(came_out_at(LAN)), TH_ACK);
	ck_assert_uint_eq(sequence_of(came_out_at(LAN)), cookie + 1);
	ck_assert_uint_gt(window_of(came_out_at(LAN)), 0);

	struct sample *data =
		expect_passed(WAN, server_to(outside, TH_ACK, S + 1, C + 1, .data = "hello"), LAN);
	ck_assert_uint_eq(sequence_of(data), cookie + 1);
	ck_assert_uint_eq(ack_of(expect_passed(LAN, client(TH_ACK, C + 1, cookie + 6), WAN)),
	                  S + 6);
	expect_dropped(LAN, client(TH_ACK, C + 1, cookie + 1000000), DROP_TCP_WINDOW);
}

START_TEST(an_error_reaches_the_server_in_its_own_numbers)
{
	const char *outside = return_cookie(ask_for_cookie());

	rig_send(WAN, server_to(outside, TH_SYN | TH_ACK, S, C + 1));

	struct sample *data =
		expect_passed(WAN, server_to(outside, TH_ACK, S + 1, C + 1, .data = "hello"), LAN);
	struct sample *error = expect_passed(LAN, time_exceeded("10.0.0.254", data), WAN);
	const uint8_t *quoted_tcp = payload_of(error) + 8 + header_size_of(data);

	ck_assert_uint_eq(get32(quoted_tcp + 4), S + 1);
}

START_TEST(a_wrong_or_old_cookie_opens_nothing)
{
	uint32_t cookie = ask_for_cookie();

	for (unsigned bit = 0; bit < 32; bit++)
		expect_dropped(LAN, client(TH_ACK, C + 1, (cookie ^ 1U << bit) + 1),
		               DROP_TCP_NOT_SYN);
	expect_dropped(LAN, tcp("10.0.0.3:1024", SERVER, .flags = TH_ACK, C + 1, cookie + 1),
	               DROP_TCP_NOT_SYN);
	rig_wait(130);
	expect_dropped(LAN, client(TH_ACK, C + 1, cookie + 1), DROP_TCP_NOT_SYN);
	assert_sessions(0);
}

START_TEST(a_cookie_does_not_outlive_its_policy)
{
	uint32_t cookie = ask_for_cookie();

	rig_commit("delete security policies\n" PERMIT("dmz", "wan"));
	expect_dropped(LAN, client(TH_ACK, C + 1, cookie + 1), DROP_POLICY_DENY);
	expect_dropped(LAN, syn("10.0.0.2:2000", SERVER), DROP_POLICY_DENY);
}

START_TEST(a_lost_syn_is_sent_again_when_the_client_probes)
{
	uint32_t cookie = ask_for_cookie();

	return_cookie(cookie);
	ck_assert_uint_eq(flags_of(expect_passed(LAN, client(TH_ACK, C, cookie + 1), WAN)), TH_SYN);
}

START_TEST(a_refusal_reaches_the_client_in_its_own_numbers)
{
	uint32_t cookie = ask_for_cookie();
	struct sample *refusal = server_to(return_cookie(cookie), TH_RST | TH_ACK, 0, C + 1);

	ck_assert_uint_eq(sequence_of(expect_passed(WAN, refusal, LAN)), cookie + 1);
}

START_TEST(a_flood_leaves_no_sessions)
{
	ask_for_cookie();
	for (unsigned port = 1; port <= 2000; port++)
		expect_answered(LAN, syn(kept_printf("10.0.0.7:%u", port), SERVER), DROP_SCREEN,
		                LAN);
	assert_sessions(1);
}

START_TEST(a_cookie_returns_across_the_vpn)
{
	start_provider_edge();
	rig_commit(PERMIT("blue-vpn", "blue-site") GUARD("blue-vpn"));
	expect_passed(CORE, for_tenant("blue", syn("10.1.0.9:9", "10.0.0.2:80")), BLUE);

	struct sample *opening = syn("10.1.0.2:1024", "10.0.0.2:80", .seq = C);
	struct sample *offer =
		expect_answered(CORE, for_tenant("blue", opening), DROP_SCREEN, CORE);
	struct sample *answer =
		tcp("10.1.0.2:1024", "10.0.0.2:80", .flags = TH_ACK, C + 1, sequence_of(offer) + 1);

	ck_assert_uint_eq(offer->labels[1], 201);
	expect_dropped(CORE, for_tenant("red", answer), DROP_TCP_NOT_SYN);
	ck_assert_uint_eq(flags_of(expect_passed(CORE, for_tenant("blue", answer), BLUE)), TH_SYN);
}

START_TEST(a_client_of_the_router_itself_gets_in_by_cookie)
{
	start_firewall();
	rig_commit(GUARD("lan") ALLOW("lan", "system-services ssh"));
	expect_passed(LAN, syn("10.0.0.9:9", "10.0.0.1:22"), "tap " LAN);

	struct sample *offer = expect_answered(LAN, syn("10.0.0.2:1024", "10.0.0.1:22", .seq = C),
	                                       DROP_SCREEN, LAN);
	struct sample *answer =
		tcp("10.0.0.2:1024", "10.0.0.1:22", .flags = TH_ACK, C + 1, sequence_of(offer) + 1);

	ck_assert_uint_eq(flags_of(expect_passed(LAN, answer, "fw0 master")), TH_SYN);
}

int main(void)
{
	return RIG_TESTS(a_client_that_returns_its_cookie_is_spliced_to_the_server,
	                 an_error_reaches_the_server_in_its_own_numbers,
	                 a_wrong_or_old_cookie_opens_nothing, a_cookie_does_not_outlive_its_policy,
	                 a_lost_syn_is_sent_again_when_the_client_probes,
	                 a_refusal_reaches_the_client_in_its_own_numbers,
	                 a_flood_leaves_no_sessions, a_cookie_returns_across_the_vpn,
	                 a_client_of_the_router_itself_gets_in_by_cookie);
}
