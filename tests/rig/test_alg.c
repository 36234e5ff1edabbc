/* The FTP and TFTP gateways. */
#include "tests/rig/networks.h"
#include "tests/rig/sample_layout.h"

#include <arpa/tftp.h>

#define CLIENT "10.0.0.2"
#define SERVER "198.51.100.1"
#define PUBLIC "203.0.113.1"
#define ONLY(application)                                                                          \
	"delete security policies\n" POLICY(OUTBOUND, "files", "any", "any", application, "permit")

/* One end of a control connection, with the numbers that its own TCP would keep. */
struct peer {
	const char *place;
	const char *own, *other;
	uint32_t next, expected;
};

static struct peer client, server;

static struct sample *segment(const struct peer *from, const char *text)
{
	return tcp(from->own, from->other, .flags = TH_ACK, .seq = from->next,
	           .ack = from->expected, .data = text);
}

static const char *text_of(const struct sample *sample)
{
	return kept_printf("%.*s", (int)(sample->size - header_size_of(sample) - 20),
	                   payload_of(sample) + 20);
}

/* Returns the text as it arrives, having checked that it continues the receiver's stream. */
static const char *say(struct peer *from, const char *text)
{
	struct peer *to = from == &client ? &server : &client;
	struct sample *out = expect_passed(from->place, segment(from, text), to->place);

	ck_assert_uint_eq(get32(payload_of(out) + 4), to->expected);
	ck_assert_uint_eq(get32(payload_of(out) + 8), to->next);
	from->next += strlen(text);
	to->expected += strlen(text_of(out));
	return text_of(out);
}

static void connect_by(const char *from, const char *source, const char *target, const char *to)
{
	/* The client's numbers are about to wrap. */
	struct sample *out = expect_passed(from, syn(source, target, .seq = -9U), to);

	expect_passed(to, reply_to(out), from);
	client = (struct peer){from, source, target, -8U, 1};
	server = (struct peer){to, destination_of(out), source_of(out), 1, -8U};
	say(&client, "");
	say(&server, "220 Hello\r\n");
}

static void start_ftp(const char *more)
{
	start_firewall();
	rig_commit(kept_printf("%s%s", ONLY("junos-ftp"), more));
	connect_by(LAN, CLIENT ":1024", SERVER ":21", WAN);
}

static const char *eprt(const char *host, unsigned port)
{
	return kept_printf("EPRT |%d|%s|%u|\r\n", rig.family == AF_INET ? 1 : 2,
	                   ip_address_text(rig.family, sample_address(host).bytes).text, port);
}

static void enter_passive_mode(unsigned port)
{
	const char *reply = kept_printf("229 Passive (|||%u|)\r\n", port);

	say(&client, "EPSV\r\n");
	ck_assert_str_eq(say(&server, reply), reply);
}

/* Returns the SYN as it arrives, once the handshake is complete. */
static struct sample *open_data(const char *from, const char *source, const char *target,
                                const char *to)
{
	struct sample *out = expect_passed(from, syn(source, target), to);

	assert_is(expect_passed(to, reply_to(out), from), describe(reply_to(syn(source, target))));
	expect_passed(from, tcp(source, target, .flags = TH_ACK, .seq = 1, .ack = 1), to);
	return out;
}

START_TEST(passive_mode_opens_one_connection_to_one_port)
{
	start_ftp("set security flow drop-flow max-sessions 0\n");
	expect_dropped(LAN, syn(CLIENT ":2000", SERVER ":5000"), DROP_POLICY_DENY);
	enter_passive_mode(5000);
	expect_dropped(LAN, syn("10.0.0.3:2000", SERVER ":5000"), DROP_POLICY_DENY);
	expect_dropped(LAN, syn(CLIENT ":2000", SERVER ":5001"), DROP_POLICY_DENY);
	expect_dropped(LAN, udp(CLIENT ":2000", SERVER ":5000"), DROP_POLICY_DENY);
	expect_dropped(DMZ, syn(CLIENT ":2000", SERVER ":5000"), DROP_POLICY_DENY);
	open_data(LAN, CLIENT ":2000", SERVER ":5000", WAN);
	expect_dropped(LAN, syn(CLIENT ":2001", SERVER ":5000"), DROP_POLICY_DENY);
}

START_TEST(active_mode_is_translated_and_the_numbers_follow)
{
	start_ftp(MASQUERADE);
	for (unsigned port = 5000; port < 5020; port++) {
		ck_assert_str_eq(say(&client, eprt(CLIENT, port)), eprt(PUBLIC, port));
		say(&server, "200 Fine\r\n");
		assert_is(open_data(WAN, SERVER ":20", kept_printf(PUBLIC ":%u", port), LAN),
		          kept_printf("tcp " SERVER ":20 > " CLIENT ":%u", port));
		say(&client, "LIST\r\n");
	}
}

START_TEST(passive_mode_leaves_by_the_control_connections_address)
{
	start_ftp(NAT "source pool many address 203.0.113.64/26\n" SOURCE_NAT(
		"out", "zone lan", "zone wan", "pool many"));
	enter_passive_mode(5000);

	struct sample *out = open_data(LAN, CLIENT ":2000", SERVER ":5000", WAN);
	ck_assert_mem_eq(address_in(out, 0), address_in(segment(&server, ""), 1),
	                 ip_size(rig.family));
}

START_TEST(a_retransmitted_line_is_rewritten_alike)
{
	start_ftp(MASQUERADE);
	say(&client, eprt(CLIENT, 5000));

	struct sample *line = segment(&client, eprt(CLIENT, 5001));
	uint32_t place = server.expected;
	say(&client, eprt(CLIENT, 5001));
	open_data(WAN, SERVER ":20", PUBLIC ":5001", LAN);

	struct sample *again = expect_passed(LAN, line, WAN);
	ck_assert_str_eq(text_of(again), eprt(PUBLIC, 5001));
	ck_assert_uint_eq(get32(payload_of(again) + 4), place);
	say(&server, "200 Fine\r\n");
	expect_dropped(WAN, syn(SERVER ":2020", PUBLIC ":5001"), DROP_HOST_INBOUND);
}

/* Returns the client's SYN as the firewall makes it for the server, once the cookie is back. */
static struct sample *redeem_cookie(struct peer *asker, const char *to)
{
	struct sample *offer = expect_answered(asker->place, syn(asker->own, asker->other),
	                                       DROP_SCREEN, asker->place);

	asker->next = 1;
	asker->expected = get32(payload_of(offer) + 4) + 1;
	return expect_passed(asker->place, segment(asker, ""), to);
}

START_TEST(a_syn_cookie_and_a_rewritten_line_both_shift_the_numbers)
{
	start_firewall();
	rig_commit(ONLY("junos-ftp") MASQUERADE
	           "set security screen ids-option guard tcp syn-flood attack-threshold 4\n"
	           "set security zones security-zone lan screen guard\n");
	for (unsigned port = 1; port <= 8; port++)
		rig_send(LAN, syn(kept_printf("10.0.0.9:%u", port), SERVER ":21"));
	client = (struct peer){LAN, CLIENT ":1024", SERVER ":21"};

	struct sample *out = redeem_cookie(&client, WAN);
	server = (struct peer){WAN, destination_of(out), source_of(out), 1, 1};
	ck_assert_uint_eq(rig_send(WAN, reply_to(out)), 2);
	say(&server, "220 Hello\r\n");
	ck_assert_str_eq(say(&client, eprt(CLIENT, 5000)), eprt(PUBLIC, 5000));
	say(&server, "200 Fine\r\n");
	open_data(WAN, SERVER ":20", PUBLIC ":5000", LAN);

	enter_passive_mode(21021);
	rig_commit(POLICY(OUTBOUND, "other", "other", "any", "any", "permit") ADDRESS
	           "address other 10.0.0.9/32\n");
	for (unsigned port = 1; port <= 8; port++)
		rig_send(LAN, syn(kept_printf("10.0.0.9:%u", port), SERVER ":21021"));
	redeem_cookie(&(struct peer){LAN, CLIENT ":2000", SERVER ":21021"}, WAN);
}

START_TEST(the_old_commands_are_translated_too)
{
	start_ftp(MASQUERADE);
	ck_assert_str_eq(say(&client, "NOOP\r\nport 10,0,0,2,19,136\r\nLIST\r\n"),
	                 "NOOP\r\nport 203,0,113,1,19,136\r\nLIST\r\n");
	open_data(WAN, SERVER ":20", PUBLIC ":5000", LAN);

	rig_commit(POLICY("from-zone wan to-zone dmz", "in", "any", "any", "junos-ftp", "permit")
	                   NAT
	           "destination pool files address 10.2.0.2/32\n" NAT
	           "destination rule-set in from zone wan\n" NAT
	           "destination rule-set in rule ftp match destination-address " PUBLIC "/32\n" NAT
	           "destination rule-set in rule ftp match destination-port 21\n" NAT
	           "destination rule-set in rule ftp then destination-nat pool files\n");
	connect_by(WAN, SERVER ":1024", PUBLIC ":21", DMZ);
	say(&client, "PASV\r\n");
	ck_assert_str_eq(say(&server, "227 Passive (10,2,0,2,23,112).\r\n"),
	                 "227 Passive (203,0,113,1,23,112).\r\n");
	assert_is(open_data(WAN, SERVER ":2000", PUBLIC ":6000", DMZ),
	          "tcp " SERVER ":2000 > 10.2.0.2:6000");
	say(&client, "LIST\r\n");
}

START_TEST(a_third_host_or_a_service_port_is_refused)
{
	start_ftp("");
	expect_dropped(LAN, segment(&client, eprt("10.0.0.3", 5000)), DROP_ALG);
	expect_dropped(LAN, segment(&client, eprt(CLIENT, 22)), DROP_ALG);
	expect_dropped(WAN, syn(SERVER ":20", "10.0.0.3:5000"), DROP_POLICY_DENY);
	expect_dropped(WAN, syn(SERVER ":20", CLIENT ":22"), DROP_POLICY_DENY);
}

START_TEST(what_only_looks_like_an_announcement_opens_nothing)
{
	start_ftp("");
	say(&client, "RETR a-name-that-ends-with-");
	say(&client, eprt(CLIENT, 5000));
	say(&server, eprt(SERVER, 5000));
	say(&server, "229 Unasked (|||5000|)\r\n");
	for (const char *const *line =
	             (const char *[]){"EPRT |1|||\r\n", "EPRT |", "\n", "PORT 10,0,0,2,19\r\n",
	                              "PORT \r\n", "PORT 10,0,0,2,19,392\r\n", NULL};
	     *line; line++)
		ck_assert_str_eq(say(&client, *line), *line);
	expect_dropped(WAN, syn(SERVER ":20", CLIENT ":5000"), DROP_POLICY_DENY);
	expect_dropped(LAN, syn(CLIENT ":2000", SERVER ":5000"), DROP_POLICY_DENY);
}

START_TEST(a_line_that_would_outgrow_the_link_is_dropped)
{
	start_ftp(MASQUERADE);

	struct sample *full = tcp(client.own, client.other, .flags = TH_ACK, .seq = client.next,
	                          .ack = client.expected, .data = eprt(CLIENT, 5000), .size = 1500);
	expect_dropped(LAN, full, DROP_ALG);
}

START_TEST(a_pinhole_ends_with_time_the_next_one_or_its_session)
{
	start_ftp("set security flow tcp-session rst-invalidate-session\n");
	enter_passive_mode(5000);
	rig_wait(61);
	expect_dropped(LAN, syn(CLIENT ":2000", SERVER ":5000"), DROP_POLICY_DENY);
	enter_passive_mode(5001);
	enter_passive_mode(5002);
	expect_dropped(LAN, syn(CLIENT ":2000", SERVER ":5001"), DROP_POLICY_DENY);
	expect_passed(LAN, tcp(client.own, client.other, .flags = TH_RST, .seq = client.next), WAN);
	expect_dropped(LAN, syn(CLIENT ":2000", SERVER ":5002"), DROP_POLICY_DENY);
}

START_TEST(a_transfer_outlives_commits_until_its_policy_goes)
{
	struct sample *data =
		tcp(SERVER ":20", PUBLIC ":5000", .flags = TH_ACK, .seq = 1, .ack = 1);

	start_ftp(MASQUERADE "set security policies policy-rematch extensive\n");
	say(&client, eprt(CLIENT, 5000));
	open_data(WAN, SERVER ":20", PUBLIC ":5000", LAN);
	rig_commit(PERMIT("lan", "dmz"));
	rig_route("master", "0.0.0.0/0", WAN, "203.0.113.253");
	expect_passed(WAN, data, LAN);
	say(&client, eprt(CLIENT, 5001));

	rig_commit("delete security policies " OUTBOUND "\n");
	expect_dropped(WAN, syn(SERVER ":20", PUBLIC ":5001"), DROP_HOST_INBOUND);
	ck_assert_uint_eq(rig_send(WAN, data), 0);
	assert_sessions(0);
}

START_TEST(the_control_connection_waits_for_a_long_transfer)
{
	start_ftp("");
	enter_passive_mode(5000);
	say(&client, "RETR large\r\n");
	say(&server, "150 Here it comes\r\n");
	rig_wait(5000);
	say(&server, "226 Done\r\n");
	rig_wait(1801);
	assert_sessions(0);
}

START_TEST(two_tenants_may_announce_the_same_port)
{
	start_shared_exit();
	connect_by(BLUE, CLIENT ":1024", SERVER ":21", WAN);
	ck_assert_str_eq(say(&client, eprt(CLIENT, 5000)), eprt(PUBLIC, 5000));
	connect_by(RED, CLIENT ":1024", SERVER ":21", WAN);
	ck_assert_str_eq(say(&client, eprt(CLIENT, 5000)), eprt(PUBLIC, 5001));
	ck_assert_str_eq(destination_of(open_data(WAN, SERVER ":20", PUBLIC ":5001", RED)),
	                 CLIENT ":5000");
	open_data(WAN, SERVER ":20", PUBLIC ":5000", BLUE);
}

START_TEST(the_port_or_the_application_chooses_the_gateway)
{
	static const struct {
		const char *settings, *more;
		unsigned port;
		bool followed;
	} cases[] = {
		{"", "", 21, true},
		{"", "", 2121, false},
		{"application-protocol ftp", "", 2121, true},
		{"application-protocol ignore", "", 21, false},
		{"application-protocol ftp", "set security alg ftp disable\n", 21, false},
	};

	start_firewall();
	for (unsigned i = 0; i < G_N_ELEMENTS(cases); i++) {
		rig_commit(kept_printf("delete applications\n"
		                       "set applications application own protocol tcp %s\n%s%s",
		                       cases[i].settings, ONLY("own"), cases[i].more));
		connect_by(LAN, kept_printf(CLIENT ":%u", 1024 + i),
		           kept_printf(SERVER ":%u", cases[i].port), WAN);
		say(&client, eprt(CLIENT, 5000 + i));
		ck_assert_uint_eq(
			rig_send(WAN, syn(SERVER ":20", kept_printf(CLIENT ":%u", 5000 + i))),
			cases[i].followed);
	}
}

START_TEST(control_sessions_take_a_bounded_share_and_give_it_back)
{
	rig_restart(2400);
	start_firewall();
	for (unsigned round = 0; round < 2; round++) {
		for (unsigned port = 1; port <= 600; port++)
			rig_send(LAN, syn(kept_printf(CLIENT ":%u", port), SERVER ":21"));
		assert_sessions(300);
		expect_passed(LAN, syn(CLIENT ":1", SERVER ":80"), WAN);
		rig_wait(21);
	}
	ck_assert_uint_eq(rig_counters().drops[DROP_ALG], 600);
}

static struct sample *tftp_request(const char *from, const char *to)
{
	struct sample *request = udp(from, to, .data = "..file");

	put16(payload_of(request) + 8, RRQ);
	put16(payload_of(request) + 6, 0);
	put16(payload_of(request) + 6, ~transport_sum(request));
	return request;
}

START_TEST(a_tftp_server_answers_from_one_new_port)
{
	start_firewall();
	rig_commit(ONLY("junos-tftp") MASQUERADE);

	const char *seen =
		source_of(expect_passed(LAN, tftp_request(CLIENT ":1024", SERVER ":69"), WAN));
	expect_dropped(WAN, udp("198.51.100.2:4000", seen), DROP_HOST_INBOUND);
	struct sample *block = expect_passed(WAN, udp(SERVER ":4000", seen), LAN);
	assert_is(block, "udp " SERVER ":4000 > " CLIENT ":1024");
	expect_dropped(WAN, udp(SERVER ":4001", seen), DROP_HOST_INBOUND);
	/* The request's own session has expired by the second round. */
	for (unsigned round = 0; round < 3; round++) {
		rig_wait(40);
		rig_commit(PERMIT("lan", "dmz"));
		ck_assert_str_eq(source_of(expect_passed(LAN, reply_to(block), WAN)), seen);
	}
	assert_sessions(1);
}

START_TEST(only_a_request_opens_a_tftp_transfer)
{
	start_firewall();
	expect_passed(LAN, udp(CLIENT ":1024", SERVER ":69", .data = "hello"), WAN);
	expect_dropped(WAN, udp(SERVER ":4000", CLIENT ":1024"), DROP_POLICY_DENY);
	expect_passed(LAN, tftp_request(CLIENT ":1025", SERVER ":69"), WAN);
	rig_commit("set security alg tftp disable\n");
	expect_dropped(WAN, udp(SERVER ":4000", CLIENT ":1025"), DROP_POLICY_DENY);
}

START_TEST(a_pinhole_in_a_vpn_is_its_tenants_alone)
{
	struct sample *block = udp("10.1.0.2:4000", CLIENT ":1024");

	start_provider_edge();
	expect_passed(BLUE, tftp_request(CLIENT ":1024", "10.1.0.2:69"), CORE);
	expect_dropped(CORE, for_tenant("red", block), DROP_POLICY_DENY);
	expect_passed(CORE, for_tenant("blue", block), BLUE);
	rig_commit(PERMIT("core", "core"));
	assert_is(expect_passed(BLUE, reply_to(block), CORE),
	          "[100 201] udp " CLIENT ":1024 > 10.1.0.2:4000");
}

int main(void)
{
	return RIG_TESTS(passive_mode_opens_one_connection_to_one_port,
	                 active_mode_is_translated_and_the_numbers_follow,
	                 passive_mode_leaves_by_the_control_connections_address,
	                 a_retransmitted_line_is_rewritten_alike,
	                 a_syn_cookie_and_a_rewritten_line_both_shift_the_numbers,
	                 a_third_host_or_a_service_port_is_refused,
	                 what_only_looks_like_an_announcement_opens_nothing,
	                 a_line_that_would_outgrow_the_link_is_dropped,
	                 a_pinhole_ends_with_time_the_next_one_or_its_session,
	                 a_transfer_outlives_commits_until_its_policy_goes,
	                 the_control_connection_waits_for_a_long_transfer,
	                 two_tenants_may_announce_the_same_port,
	                 the_port_or_the_application_chooses_the_gateway,
	                 control_sessions_take_a_bounded_share_and_give_it_back,
	                 a_tftp_server_answers_from_one_new_port,
	                 only_a_request_opens_a_tftp_transfer,
	                 a_pinhole_in_a_vpn_is_its_tenants_alone) |
	       RIG_TESTS_IN(AF_INET, the_old_commands_are_translated_too);
}
