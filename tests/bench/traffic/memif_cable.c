/* A memif client with one ring each way. */
#include "common/error.h"
#include "common/unix_socket.h"
#include "fwdd/port/memif_protocol.h"
#include "tests/bench/traffic/cable.h"

#include <fcntl.h>
#include <sys/eventfd.h>
#include <sys/mman.h>

#define SLOTS_LOG2 10
#define SLOTS (1U << SLOTS_LOG2)
/* The server may hold this many frames itself, and all must fit the ring back. */
#define SLOTS_KEPT_FREE 256
#define PIECE 2048 /* the buffer size that servers expect */
#define TAKEN_AT_ONCE 16
#define CONNECT_PATIENCE_MS 60000

enum ring {
	RING_OUT,
	RING_IN,
	RING_UNUSED,
	RING_COUNT,
};

/* Each stride is an odd number of cache lines, so that frames fall in every cache set. */
struct region {
	struct {
		alignas(64) char bytes[sizeof(struct memif_ring) +
		                       SLOTS * sizeof(struct memif_slot)];
	} rings[RING_COUNT];
	uint8_t sent[SLOTS][PIECE + 64];
	uint8_t overhang[CABLE_MAX_FRAME + CABLE_SLACK];
	uint8_t received[SLOTS][PIECE + 64];
};

struct memif_cable {
	struct cable cable;
	struct region *region;
	struct memif_ring *out, *in;
	uint16_t claimed, flushed, consumed; /* of `out`; the last is as last seen */
	uint16_t read, returned;             /* of `in` */
	uint8_t joined[CABLE_BURST][CABLE_MAX_FRAME];
};

static unsigned room(struct cable *cable, unsigned size)
{
	struct memif_cable *memif = (struct memif_cable *)cable;
	/* A server may hold a whole ring of long frames, since they are few. */
	int limit = (SLOTS - SLOTS_KEPT_FREE) / (size > PIECE ? 2 : 1);

	/* Reading it takes a line from the other core, so that waits until room runs short. */
	if ((uint16_t)(memif->claimed - memif->consumed) > limit * 2 / 3 || size > PIECE)
		memif->consumed = atomic_load_explicit(&memif->out->tail, memory_order_acquire);

	int slots = limit - (uint16_t)(memif->claimed - memif->consumed);
	return MAX(slots, 0) / ((size + PIECE - 1) / PIECE);
}

/* The server has read these lines, and a prefetch does not take them back from it.
 * Stores do, and overlap if there is one to a line. */
static void take_lines(struct memif_cable *memif, unsigned size)
{
	for (unsigned i = 0, slot = memif->claimed % SLOTS; i < TAKEN_AT_ONCE; i++, slot++) {
		memif->region->sent[slot][0] = 0;
		if (size > 64)
			memif->region->sent[slot][64] = 0;
		if (i % 4 == 0)
			memif->out->slots[slot].metadata = 0;
	}
}

/* The pieces of a long frame lie end to end, over the buffers of the slots that they take. */
static uint8_t *claim(struct cable *cable, unsigned size)
{
	struct memif_cable *memif = (struct memif_cable *)cable;
	uint8_t *start = memif->region->sent[memif->claimed % SLOTS];

	if (memif->claimed % TAKEN_AT_ONCE == 0 && size <= PIECE)
		take_lines(memif, size);
	for (unsigned done = 0; done < size; done += PIECE)
		memif->out->slots[memif->claimed++ % SLOTS] = (struct memif_slot){
			.flags = size - done > PIECE ? MEMIF_CONTINUED : 0,
			.size = MIN(size - done, PIECE),
			.offset = start + done - (uint8_t *)memif->region,
		};
	return start;
}

static void flush(struct cable *cable)
{
	struct memif_cable *memif = (struct memif_cable *)cable;

	if (memif->flushed != memif->claimed)
		atomic_store_explicit(&memif->out->head, memif->claimed, memory_order_release);
	memif->flushed = memif->claimed;
}

static void return_buffers(struct memif_cable *memif)
{
	for (; memif->returned != (uint16_t)(memif->read + SLOTS); memif->returned++) {
		unsigned slot = memif->returned % SLOTS;
		memif->in->slots[slot] = (struct memif_slot){
			.size = PIECE,
			.offset = memif->region->received[slot] - (uint8_t *)memif->region,
		};
	}
	atomic_store_explicit(&memif->in->head, memif->returned, memory_order_release);
}

static struct frame join_pieces(struct memif_cable *memif, uint8_t *joined)
{
	unsigned size = 0;

	for (bool more = true; more; memif->read++) {
		const struct memif_slot *slot = &memif->in->slots[memif->read % SLOTS];
		unsigned piece = MIN(slot->size, CABLE_MAX_FRAME - size);
		memcpy(joined + size, memif->region->received[memif->read % SLOTS], piece);
		size += piece;
		more = slot->flags & MEMIF_CONTINUED;
	}
	return (struct frame){joined, size};
}

static unsigned receive(struct cable *cable, struct frame *frames)
{
	struct memif_cable *memif = (struct memif_cable *)cable;
	unsigned count = 0;

	if (memif->returned != (uint16_t)(memif->read + SLOTS))
		return_buffers(memif);

	uint16_t tail = atomic_load_explicit(&memif->in->tail, memory_order_acquire);
	for (; count < CABLE_BURST && memif->read != tail; count++) {
		unsigned number = memif->read % SLOTS;
		const struct memif_slot *slot = &memif->in->slots[number];
		if (slot->flags & MEMIF_CONTINUED) {
			frames[count] = join_pieces(memif, memif->joined[count]);
			continue;
		}
		frames[count] = (struct frame){memif->region->received[number], slot->size};
		__builtin_prefetch(frames[count].bytes + slot->size - 1);
		memif->read++;
	}
	return count;
}

static bool expect(int socket, enum memif_message_type type, GError **error)
{
	struct memif_message answer = {0};

	if (recv(socket, &answer, sizeof answer, 0) == sizeof answer && answer.type == type)
		return true;
	return fail(error, "the memif server refused: %.96s", answer.disconnect.reason);
}

static bool ask(int socket, struct memif_message message, int fd, GError **error)
{
	unix_send_with_fd(socket, &message, sizeof message, fd);
	return expect(socket, message.type == MEMIF_CONNECT ? MEMIF_CONNECTED : MEMIF_ACK, error);
}

static bool add_ring(int socket, enum ring ring, unsigned index, GError **error)
{
	struct memif_message message = {
		MEMIF_ADD_RING,
		.ring = {ring == RING_OUT ? MEMIF_TO_SERVER : MEMIF_TO_CLIENT, index,
	                 .offset = offsetof(struct region, rings[ring]), .slots_log2 = SLOTS_LOG2},
	};

	return ask(socket, message, eventfd(0, EFD_NONBLOCK), error);
}

static bool introduce(int socket, int memory, bool second_ring, GError **error)
{
	struct memif_message init = {MEMIF_INIT, .init = {MEMIF_VERSION, .name = "savin bench"}};
	struct memif_message region = {MEMIF_ADD_REGION, .region.size = sizeof(struct region)};

	return expect(socket, MEMIF_HELLO, error) && ask(socket, init, -1, error) &&
	       ask(socket, region, memory, error) && add_ring(socket, RING_OUT, 0, error) &&
	       (!second_ring || add_ring(socket, RING_UNUSED, 0, error)) &&
	       add_ring(socket, RING_IN, second_ring, error) &&
	       ask(socket, (struct memif_message){MEMIF_CONNECT, .name = "traffic"}, -1, error);
}

static struct memif_ring *ring_new(struct region *region, enum ring which)
{
	struct memif_ring *ring = (struct memif_ring *)region->rings[which].bytes;

	ring->cookie = MEMIF_COOKIE;
	ring->flags = MEMIF_POLLED;
	return ring;
}

static struct region *region_new(int memory)
{
	if (ftruncate(memory, sizeof(struct region)) || fcntl(memory, F_ADD_SEALS, F_SEAL_SHRINK))
		return MAP_FAILED;
	return mmap(NULL, sizeof(struct region), PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
}

struct cable *memif_cable_new(const char *path, bool second_ring, GError **error)
{
	int memory = memfd_create("memif", MFD_ALLOW_SEALING);
	struct region *region = region_new(memory);
	if (region == MAP_FAILED) {
		fail_errno(error, "cannot make memory to share");
		return NULL;
	}

	g_autofree struct memif_cable *memif = g_new(struct memif_cable, 1);
	*memif = (struct memif_cable){
		{room, claim, flush, receive},
		region,
		.out = ring_new(region, RING_OUT),
		.in = ring_new(region, RING_IN),
	};
	ring_new(region, RING_UNUSED);

	int socket = unix_connect(path, SOCK_SEQPACKET, CONNECT_PATIENCE_MS, error);
	if (socket < 0 || !introduce(socket, memory, second_ring, error))
		return NULL;
	return (struct cable *)g_steal_pointer(&memif);
}
