#include "fwdd/port/frames.h"

#include "common/error.h"
#include "common/forwarder_limits.h"
#include "fwdd/port/drivers.h"

#include <rte_eal.h>
#include <rte_errno.h>
#include <sched.h>

#define RING_FRAMES 2048
#define JUMBO_FRAMES 2047
#define JUMBO_SIZE RTE_ALIGN(RTE_PKTMBUF_HEADROOM + PORT_MAX_FRAME, RTE_CACHE_LINE_SIZE)
#define FREE_HUGEPAGES "/sys/kernel/mm/hugepages/hugepages-2048kB/free_hugepages"

/* The appliance reserves hugepages by these bounds. */
_Static_assert(RING_FRAMES *(RTE_MBUF_DEFAULT_BUF_SIZE + 512) <= RING_MEGABYTES << 20, "");
_Static_assert(JUMBO_FRAMES *(JUMBO_SIZE + 512) <= (SPARE_FRAME_MEGABYTES - 32) << 20, "");

/* A card's queue needs only part of its two rings, and the rest pays for its jumbo frames. */
#define CARD_QUEUE_FRAMES (2 * RECEIVE_DESCRIPTORS + SEND_DESCRIPTORS)
_Static_assert(CARD_QUEUE_FRAMES *(RTE_MBUF_DEFAULT_BUF_SIZE + 512) +
                               SEND_DESCRIPTORS * (JUMBO_SIZE + 512) <=
                       2 * RING_MEGABYTES << 20,
               "");

struct frame_counts {
	unsigned standard, jumbo;
};

static struct frame_counts frames_for(char *const *devices, unsigned workers)
{
	unsigned card_queues = 0, others = 0;

	for (; *devices; devices++)
		if (g_str_has_prefix(*devices, "pci:") || g_str_has_prefix(*devices, "dpdk:"))
			card_queues += workers;
		else
			others += strchr(*devices, ':') != NULL;
	return (struct frame_counts){frame_rings(workers, others) * RING_FRAMES - 1 +
	                                     card_queues * CARD_QUEUE_FRAMES,
	                             JUMBO_FRAMES + card_queues * SEND_DESCRIPTORS};
}

static unsigned megabytes_for(struct frame_counts frames)
{
	/* An mbuf may not straddle a hugepage, and drivers allocate a little too. */
	return ((size_t)frames.standard * (RTE_MBUF_DEFAULT_BUF_SIZE + 512) +
	        (size_t)frames.jumbo * (JUMBO_SIZE + 512)) /
	               (1 << 20) +
	       32;
}

/* On ordinary pages, DPDK starts each mbuf on a page of its own. */
static unsigned small_page_megabytes_for(struct frame_counts frames)
{
	size_t page = sysconf(_SC_PAGESIZE);

	return (frames.standard * (page + 64) + frames.jumbo * RTE_ALIGN(JUMBO_SIZE + 512, page)) /
	               (1 << 20) +
	       32;
}

static bool hugepages_hold(unsigned megabytes)
{
	g_autofree char *text = NULL;

	return g_file_get_contents(FREE_HUGEPAGES, &text, NULL, NULL) &&
	       g_ascii_strtoull(text, NULL, 10) * 2 >= megabytes;
}

static void add_device_options(GStrvBuilder *options, char *const *devices,
                               struct frame_counts frames)
{
	bool pci = false;

	for (; *devices; devices++)
		if (g_str_has_prefix(*devices, "pci:")) {
			g_strv_builder_add_many(options, "-a", *devices + strlen("pci:"), NULL);
			pci = true;
		}
	if (!pci)
		g_strv_builder_add(options, "--no-pci");
	/* Without an IOMMU, a NIC needs physical addresses, which only hugepages keep. */
	if (pci && hugepages_hold(megabytes_for(frames))) {
		g_strv_builder_add(options, "--in-memory");
		return;
	}
	g_strv_builder_add_many(options, "--no-huge", "--no-shconf", "-m", NULL);
	g_strv_builder_take(options, g_strdup_printf("%u", small_page_megabytes_for(frames)));
}

static bool start_runtime(char *const *devices, struct frame_counts frames, GError **error)
{
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
	cpu_set_t cpus;

	g_strv_builder_add_many(builder, "savin-fwdd", "--no-telemetry", "--log-level=warning",
	                        NULL);
	g_strv_builder_take(builder, g_strdup_printf("--lcores=0@%d", sched_getcpu()));
	add_device_options(builder, devices, frames);

	g_auto(GStrv) options = g_strv_builder_end(builder);
	unsigned count = g_strv_length(options);
	/* DPDK overwrites the vector, and pins the calling thread. */
	g_autofree char **scratch = g_memdup2(options, (count + 1) * sizeof *options);
	sched_getaffinity(0, sizeof cpus, &cpus);
	if (rte_eal_init(count, scratch) < 0)
		return fail(error, "cannot start DPDK: %s", rte_strerror(rte_errno));
	sched_setaffinity(0, sizeof cpus, &cpus);
	return true;
}

/* Its ring bears preemption, as those of ring.h do. */
static struct rte_mempool *pool_new(const char *name, unsigned count, unsigned cache, unsigned size)
{
	return rte_pktmbuf_pool_create_by_ops(name, count, cache, 0, size, SOCKET_ID_ANY,
	                                      "ring_mt_rts");
}

bool frames_start(struct frame_pools *pools, char *const *devices, unsigned workers, GError **error)
{
	struct frame_counts frames = frames_for(devices, workers);

	if (!start_runtime(devices, frames, error))
		return false;
	pools->standard = pool_new("standard", frames.standard, 256, RTE_MBUF_DEFAULT_BUF_SIZE);
	pools->jumbo = pool_new("jumbo", frames.jumbo, 16, JUMBO_SIZE);
	if (!pools->standard || !pools->jumbo)
		return fail(error, "cannot allocate packet buffers: %s", rte_strerror(rte_errno));
	return true;
}
