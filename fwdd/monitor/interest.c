#include "fwdd/monitor/interest.h"

#include <pcap/bpf.h>

bool filter_is_sound(const struct bpf_insn *filter, unsigned length)
{
	for (unsigned i = 0; i < length; i++)
		if (filter[i].code == (BPF_JMP | BPF_JA) && filter[i].k >= length - i - 1)
			return false;
	return length && bpf_validate(filter, length);
}

static bool filter_passes(const struct interest *interest, const struct sighting *sighting,
                          const uint8_t *frame)
{
	uint8_t bare[PORT_MAX_FRAME];
	uint16_t type = !sighting->label_count             ? sighting->ether_type
	                : sighting->key.family == AF_INET6 ? RTE_ETHER_TYPE_IPV6
	                                                   : RTE_ETHER_TYPE_IPV4;

	if (interest->filter_reads_tags || sighting->header_size <= RTE_ETHER_HDR_LEN)
		return bpf_filter(interest->filter, frame, sighting->size, sighting->size);

	unsigned size =
		MIN(sizeof(bare), 0U + sighting->size - sighting->header_size + RTE_ETHER_HDR_LEN);
	memcpy(bare, frame, 2 * RTE_ETHER_ADDR_LEN);
	store16(bare + 2 * RTE_ETHER_ADDR_LEN, htons(type));
	memcpy(bare + RTE_ETHER_HDR_LEN, frame + sighting->header_size, size - RTE_ETHER_HDR_LEN);
	return bpf_filter(interest->filter, bare, size, size);
}

static bool end_passes(const struct interest *interest, const struct flow_key *key, enum end end)
{
	struct ip_prefix address = {key->family, ip_size(key->family) * CHAR_BIT};
	uint16_t port = key_has_ports(key) ? key_port(key, end) : 0;

	memcpy(address.bytes, key_address(key, end), ip_size(key->family));
	return (!interest->prefixes[end].family ||
	        ip_contains(&interest->prefixes[end], &address)) &&
	       interest->ports[end].first <= port && port <= interest->ports[end].last;
}

static bool name_passes(const char *wanted, const char *name)
{
	return !wanted || strncmp(wanted, name, SIGHTING_NAME_SIZE - 1) == 0;
}

bool is_of_interest(const struct interest *interest, const struct sighting *sighting,
                    const uint8_t *frame)
{
	const struct flow_key *key = &sighting->key;

	return (!interest->port || interest->port->index == sighting->port) &&
	       name_passes(interest->unit, sighting->unit) &&
	       name_passes(interest->zone, sighting->zone) &&
	       (!interest->by_protocol || (key->family && key->protocol == interest->protocol)) &&
	       end_passes(interest, key, SOURCE) && end_passes(interest, key, DESTINATION) &&
	       (!interest->filter || filter_passes(interest, sighting, frame));
}
