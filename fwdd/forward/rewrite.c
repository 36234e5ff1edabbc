#include "fwdd/forward/rewrite.h"

#include "fwdd/port/memory.h"
#include "fwdd/worker.h"

#define ENTRIES (UINT16_MAX + 1)
#define CHAINS 16384

void rewrites_init(struct rewrite_cache *cache)
{
	cache->entries = table_memory_new(ENTRIES * sizeof(*cache->entries));
	cache->chains = g_new0(uint16_t, CHAINS);
}

void rewrites_release(struct rewrite_cache *cache)
{
	table_memory_free(cache->entries, ENTRIES * sizeof(*cache->entries));
	g_free(cache->chains);
}

void rewrites_forget(struct rewrite_cache *cache)
{
	if (cache->count)
		memset(cache->chains, 0, CHAINS * sizeof(*cache->chains));
	cache->count = 0;
}

static void prepend(struct rewrite *rewrite, const void *bytes, unsigned size)
{
	rewrite->length += size;
	memcpy(rewrite->header + REWRITE_ROOM - rewrite->length, bytes, size);
}

static void prepend16(struct rewrite *rewrite, uint16_t number)
{
	prepend(rewrite, &(uint16_t){htons(number)}, sizeof(number));
}

static void prepend_labels(struct rewrite *rewrite, const struct next_hop *hop)
{
	uint32_t bottom = rewrite->payload == AF_MPLS ? 0 : LABEL_BOTTOM;

	for (unsigned i = hop->label_count; i-- > 0; bottom = 0)
		prepend(rewrite, &(uint32_t){htonl(hop->labels[i] << LABEL_SHIFT | bottom)},
		        LABEL_SIZE);
}

static uint16_t ether_type_of(const struct rewrite *rewrite)
{
	if (rewrite->label_count || rewrite->payload == AF_MPLS)
		return RTE_ETHER_TYPE_MPLS;
	return rewrite->payload == AF_INET ? RTE_ETHER_TYPE_IPV4 : RTE_ETHER_TYPE_IPV6;
}

static void prepend_ethernet(const struct worker *worker, struct rewrite *rewrite,
                             const struct unit *unit)
{
	prepend16(rewrite, ether_type_of(rewrite));
	if (unit->vlan_id) {
		prepend16(rewrite, unit->vlan_id);
		prepend16(rewrite, RTE_ETHER_TYPE_VLAN);
	}
	prepend(rewrite, &worker->options.ports->port[unit->port]->mac, RTE_ETHER_ADDR_LEN);
	rewrite->length += RTE_ETHER_ADDR_LEN;
}

bool rewrite_resolve(const struct worker *worker, struct rewrite *rewrite)
{
	struct rte_ether_addr mac;

	/* A tunnel has one neighbour, which needs no address. */
	if (rewrite->port == TUNNEL_SLOT)
		return rewrite->resolved = true;
	rewrite->resolved = fib_neighbour(worker->options.fib, rewrite->unit,
	                                  rewrite->neighbour_family, rewrite->neighbour, &mac);
	if (rewrite->resolved)
		memcpy(rewrite->header + REWRITE_ROOM - rewrite->length, &mac, sizeof(mac));
	return rewrite->resolved;
}

void rewrite_build(const struct worker *worker, struct rewrite *rewrite, const struct next_hop *hop,
                   int payload, const uint8_t *destination)
{
	const struct unit *unit = snapshot_unit(worker->snapshot, hop->unit);

	*rewrite = (struct rewrite){
		.hop = hop,
		.neighbour_family = hop->gateway_family ? hop->gateway_family : payload,
		.payload = payload,
		.label_count = hop->label_count,
		.port = unit->port,
		.unit = unit->id,
		.mtu = unit->mtu - hop->label_count * LABEL_SIZE,
	};
	memcpy(rewrite->neighbour, hop->gateway_family ? hop->gateway : destination,
	       ip_size(rewrite->neighbour_family));
	prepend_labels(rewrite, hop);
	prepend_ethernet(worker, rewrite, unit);
}

static uint16_t *chain_of(struct worker *worker, const struct next_hop *hop, int payload,
                          const uint8_t *destination)
{
	uint64_t hash = hash_finish((uintptr_t)hop);

	if (!hop->gateway_family)
		hash ^= address_hash(&worker->secret, payload, destination);
	return &worker->rewrites.chains[hash % CHAINS];
}

struct rewrite *rewrite_for(struct worker *worker, const struct next_hop *hop, int payload,
                            const uint8_t *destination)
{
	struct rewrite_cache *cache = &worker->rewrites;
	uint16_t *chain = chain_of(worker, hop, payload, destination);
	struct rewrite *rewrite;

	for (uint16_t index = *chain; index; index = rewrite->next) {
		rewrite = &cache->entries[index];
		if (rewrite->hop == hop && rewrite->payload == payload &&
		    (hop->gateway_family ||
		     memcmp(rewrite->neighbour, destination, ip_size(payload)) == 0))
			return rewrite;
	}
	if (cache->count == ENTRIES - 1)
		worker_next_generation(worker);
	rewrite = &cache->entries[++cache->count];
	rewrite_build(worker, rewrite, hop, payload, destination);
	rewrite->next = *chain;
	*chain = cache->count;
	return rewrite;
}
