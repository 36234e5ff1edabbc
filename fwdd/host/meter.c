#include "fwdd/host/meter.h"

#include <rte_common.h>

/* In packets, for each worker. */
static const struct {
	unsigned per_second, burst;
} limits[METER_CLASSES] = {
	[METER_NEIGHBOURS] = {2000, 512}, [METER_IGP] = {10000, 1024},
	[METER_LDP] = {10000, 1024},      [METER_BGP] = {50000, 2048},
	[METER_LIVENESS] = {10000, 256},  [METER_ICMP] = {2000, 256},
	[METER_CONNECTIONS] = {500, 128}, [METER_PEERINGS] = {500, 128},
	[METER_SESSIONS] = {25000, 512},  [METER_OTHER] = {2000, 256},
	[METER_ANSWERS] = {1000, 100},
};

bool meter_take(struct meters *meters, enum meter_class class, enum unit_id unit, uint64_t now_ms)
{
	uint64_t *full_at = &meters->full_at[class][unit % METERS_IN_CLASS];
	uint64_t now = now_ms * 1000;
	uint64_t cost = 1000000 / limits[class].per_second;
	uint64_t then = RTE_MAX(*full_at, now) + cost;

	if (then - now > cost * limits[class].burst)
		return false;
	*full_at = then;
	return true;
}
