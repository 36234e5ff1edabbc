#include "fwdd/host/queues.h"

#include "common/ip.h"
#include "fwdd/port/doorbell.h"
#include "fwdd/port/ring.h"

#include <glib.h>

static_assert(sizeof(struct host_note) <= sizeof((struct rte_mbuf *)0)->dynfield1,
              "a note rides in its mbuf");

struct host_queues {
	struct doorbell delivered_bell, unresolved_bell;
	struct rte_ring *delivered, *unresolved, *injected;
};

struct host_queues *host_queues_new(void)
{
	struct host_queues *queues =
		g_aligned_alloc(1, sizeof *queues, alignof(struct host_queues));

	doorbell_open(&queues->delivered_bell);
	doorbell_open(&queues->unresolved_bell);
	queues->delivered = ring_new(1024, sizeof(struct rte_mbuf *));
	queues->unresolved = ring_new(256, sizeof(struct rte_mbuf *));
	queues->injected = ring_new(1024, sizeof(struct rte_mbuf *));
	return queues;
}

static bool put(struct rte_ring *ring, struct rte_mbuf *mbuf, struct host_note note)
{
	*host_note(mbuf) = note;
	return rte_ring_enqueue(ring, mbuf) == 0;
}

static unsigned take(struct rte_ring *ring, struct rte_mbuf **mbufs, unsigned room)
{
	return rte_ring_sc_dequeue_burst(ring, (void **)mbufs, room, NULL);
}

bool host_deliver(struct host_queues *queues, struct rte_mbuf *mbuf, enum host_kind kind,
                  unsigned id)
{
	bool taken = put(queues->delivered, mbuf, (struct host_note){.kind = kind, .id = id});

	doorbell_ring(&queues->delivered_bell);
	return taken;
}

bool host_resolve(struct host_queues *queues, struct rte_mbuf *mbuf, unsigned unit, int family,
                  const void *neighbour)
{
	struct host_note note = {HOST_RESOLVED, family, unit};

	memcpy(note.neighbour, neighbour, ip_size(family));
	bool taken = put(queues->unresolved, mbuf, note);
	doorbell_ring(&queues->unresolved_bell);
	return taken;
}

unsigned host_receive(struct host_queues *queues, struct rte_mbuf **mbufs, unsigned room)
{
	return take(queues->injected, mbufs, room);
}

unsigned host_take_delivered(struct host_queues *queues, struct rte_mbuf **mbufs, unsigned room)
{
	return take(queues->delivered, mbufs, room);
}

unsigned host_take_unresolved(struct host_queues *queues, struct rte_mbuf **mbufs, unsigned room)
{
	return take(queues->unresolved, mbufs, room);
}

bool host_inject(struct host_queues *queues, struct rte_mbuf *mbuf, enum host_kind kind,
                 unsigned id)
{
	bool taken = put(queues->injected, mbuf, (struct host_note){.kind = kind, .id = id});

	if (!taken)
		rte_pktmbuf_free(mbuf);
	return taken;
}

struct doorbell *host_delivered_bell(struct host_queues *queues)
{
	return &queues->delivered_bell;
}

struct doorbell *host_unresolved_bell(struct host_queues *queues)
{
	return &queues->unresolved_bell;
}
