/* `proxy-arp` and `proxy-ndp`. */
#include "tests/rig/networks.h"
#include "tests/rig/sample_layout.h"
#include "tests/rig/wire.h"

#define ARP_TARGET 24
#define ND_TARGET 8

static void start_proxy(void)
{
	start_provider_edge();
	rig_commit(NAT "proxy-arp interface " RED " address 10.0.0.16/32 to 10.0.0.19/32\n");
}

static struct sample *ask_by_arp(const char *unit, const char *sender, const char *target)
{
	uint8_t arp[28] = {0, 1, 8, 0, 6, 4, 0, 1, 2, 0, 0, 0, 0, 9};

	memcpy(arp + 14, sample_address(sender).bytes, 4);
	memcpy(arp + ARP_TARGET, sample_address(target).bytes, 4);

	g_autoptr(GByteArray) frame = rig_frame(unit, sample_of_bytes(arp, sizeof(arp)));
	memset(frame->data, 0xff, 6);
	put16(frame->data + 16, RTE_ETHER_TYPE_ARP);
	ck_assert_uint_eq(rig_send_frame(0, frame), 1);
	return rig.output->pdata[0];
}

START_TEST(arp_is_answered_for_the_range_on_its_unit_only)
{
	start_proxy();

	struct sample *reply = ask_by_arp(RED, "10.0.0.2", "10.0.0.19");
	ck_assert_str_eq(reply->place, RED);
	ck_assert(!reply->broadcast);
	ck_assert_uint_eq(get16(reply->ip + 6), 2);
	ck_assert_mem_eq(reply->ip + 8, &wire.ports.port[0]->mac, 6);
	ck_assert_mem_eq(reply->ip + 14, sample_address("10.0.0.19").bytes, 4);
	ck_assert_mem_eq(reply->ip + ARP_TARGET, sample_address("10.0.0.2").bytes, 4);

	ck_assert_str_eq(ask_by_arp(RED, "10.0.0.2", "10.0.0.20")->place, "tap " RED);
	ck_assert_str_eq(ask_by_arp(BLUE, "10.0.0.2", "10.0.0.19")->place, "tap " BLUE);
	ck_assert_str_eq(ask_by_arp(RED, "10.0.0.19", "10.0.0.19")->place, "tap " RED);
	rig_commit("delete security nat\n");
	ck_assert_str_eq(ask_by_arp(RED, "10.0.0.2", "10.0.0.19")->place, "tap " RED);
}

static struct sample *solicit(const char *unit, const char *target, uint8_t hops)
{
	struct sample *asking = ping("10.0.0.2", "[ff02::1:ff00:13]:0", .size = 64, .ttl = hops);

	memset(payload_of(asking), 0, ND_TARGET);
	payload_of(asking)[0] = 135;
	memcpy(payload_of(asking) + ND_TARGET, sample_address(target).bytes, 16);
	put16(payload_of(asking) + 2, ~transport_sum(asking));
	asking->broadcast = true;
	ck_assert_uint_eq(rig_send(unit, asking), 1);
	return rig.output->pdata[0];
}

START_TEST(a_solicitation_is_answered_for_the_range_on_its_unit_only)
{
	start_proxy();

	struct sample *reply = solicit(RED, "10.0.0.19", 255);
	ck_assert_str_eq(reply->place, RED);
	ck_assert_uint_eq(payload_of(reply)[0], 136);
	ck_assert_uint_eq(ttl_of(reply), 255);
	ck_assert_uint_eq(transport_sum(reply), 0xffff);
	ck_assert_mem_eq(address_in(reply, 1), sample_address("10.0.0.2").bytes, 16);
	ck_assert_mem_eq(payload_of(reply) + ND_TARGET, sample_address("10.0.0.19").bytes, 16);
	ck_assert_mem_eq(payload_of(reply) + 26, &wire.ports.port[0]->mac, 6);

	ck_assert_str_eq(solicit(RED, "10.0.0.20", 255)->place, "tap " RED);
	ck_assert_str_eq(solicit(BLUE, "10.0.0.19", 255)->place, "tap " BLUE);
	ck_assert_str_eq(solicit(RED, "10.0.0.19", 254)->place, "tap " RED);
}

int main(void)
{
	return RIG_TESTS_IN(AF_INET, arp_is_answered_for_the_range_on_its_unit_only) |
	       RIG_TESTS_IN(AF_INET6, a_solicitation_is_answered_for_the_range_on_its_unit_only);
}
