/* The short cuts of the fast path, each against the long way. */
#include "fwdd/packet/build.h"
#include "fwdd/packet/parse.h"
#include "fwdd/packet/translate.h"
#include "tests/rig/networks.h"

#define QUERY udp("10.0.0.2:1024", "10.1.0.2:53")
#define ROOM 128

/* A sound packet with up to two bytes of its headers changed. */
static unsigned write_variant(uint8_t bytes[ROOM], const struct sample *sample, GRand *random)
{
	memset(bytes, 0, ROOM);
	memcpy(bytes, sample->ip, sample->size);
	for (int changes = g_rand_int_range(random, 0, 3); changes; changes--)
		bytes[g_rand_int_range(random, 0, 40)] =
			g_rand_int(random) >> g_rand_int_range(random, 24, 32);
	if (g_rand_int_range(random, 0, 8))
		set_ipv4_checksum((struct rte_ipv4_hdr *)bytes);
	return sample->size + g_rand_int_range(random, -2, 8);
}

START_TEST(the_usual_parser_takes_just_what_the_full_one_finds_plain)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	const struct sample *samples[] = {QUERY, syn("10.0.0.2:1024", "10.1.0.2:80")};
	unsigned rounds = stress_size(50000, 5000000), taken = 0;

	for (unsigned round = 0; round < rounds; round++) {
		alignas(4) uint8_t bytes[ROOM];
		unsigned size = write_variant(bytes, samples[round % 2], random);
		struct packet full = {.ip = bytes, .key.instance = 7}, usual = {0};
		bool plain = parse_ip(&full, AF_INET, size) == DROP_NONE && bytes[0] == 0x45 &&
		             !(full.flags & ~PACKET_SYN) && key_has_ports(&full.key);

		if (parse_usual(&usual, bytes, size, 7) != plain ||
		    (plain && !(key_equal(&usual.key, &full.key) && usual.ip == full.ip &&
		                usual.length == full.length && usual.transport == full.transport &&
		                usual.flags == full.flags && usual.ttl == full.ttl)))
			ck_abort_msg("they differ in round %u", round);
		taken += plain;
	}
	ck_assert(taken > rounds / 4 && taken < rounds * 3 / 4);
}

START_TEST(a_cached_translation_writes_what_the_general_one_does)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(2);
	const struct sample *samples[] = {QUERY, syn("10.0.0.2:1024", "10.1.0.2:80")};

	for (unsigned round = 0; round < stress_size(200000, 5000000); round++) {
		const struct sample *sample = samples[round % 2];
		alignas(4) uint8_t cached[ROOM], general[ROOM];
		memcpy(cached, sample->ip, sample->size);
		memcpy(general, sample->ip, sample->size);

		struct rte_mbuf unchained = {0};
		struct packet packet = {.mbuf = &unchained, .ip = cached};
		parse_ip(&packet, AF_INET, sample->size);

		struct flow_key reply = packet.key;
		store32(reply.ports, g_rand_int(random));
		store32(reply.addresses, g_rand_int(random));
		store32(reply.addresses + 4, g_rand_int(random));

		struct translation translation = translation_of(&packet.key, &reply);
		translate_plain(&packet, &translation);
		packet.ip = general;
		translate_any(&packet, &reply);
		if (memcmp(cached, general, sample->size) != 0)
			ck_abort_msg("they differ in round %u", round);
	}
}

START_TEST(a_remembered_table_label_goes_with_its_instance)
{
	start_provider_edge();
	struct sample *reply = for_tenant("blue", reply_to(expect_passed(BLUE, QUERY, CORE)));
	for (unsigned round = 0; round < 2 * rig.workers; round++) {
		expect_passed(CORE, reply, BLUE);
		expect_dropped(RED, reply, DROP_FAMILY_OFF);
	}
	rig_commit("delete routing-instances blue\ndelete security\n");
	for (unsigned round = 0; round < rig.workers; round++)
		expect_dropped(CORE, reply, DROP_UNKNOWN_LABEL);
}

int main(void)
{
	return RIG_TESTS_IN(AF_INET, the_usual_parser_takes_just_what_the_full_one_finds_plain,
	                    a_cached_translation_writes_what_the_general_one_does,
	                    a_remembered_table_label_goes_with_its_instance);
}
