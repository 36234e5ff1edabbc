#include "fwdd/port/memif_link.h"

#include "common/unix_socket.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/mman.h>
#include <sys/stat.h>

#define MAX_SLOTS_LOG2 14

/* What a client has described so far. Workers see it only once it is whole. */
struct client {
	struct memif_link *link;
	int socket;
	struct memif_queue queues[2];
};

static void say(const struct client *client, struct memif_message message)
{
	send(client->socket, &message, sizeof message, MSG_NOSIGNAL);
}

/* Each of these returns NULL, or why the client is refused. */
static const char *check_init(const struct memif_message *message)
{
	if (message->init.version != MEMIF_VERSION)
		return "only version 2.0 is spoken";
	return message->init.mode ? "only Ethernet mode is served" : NULL;
}

static const char *add_region(struct client *client, const struct memif_message *message, int fd)
{
	struct memif_region *regions = client->link->regions;
	size_t index = message->region.index, size = message->region.size;
	struct stat file;

	if (index >= MEMIF_REGIONS || regions[index].size)
		return "no such region can be added";
	if (fstat(fd, &file) || (size_t)file.st_size < size)
		return "the region is larger than its file";

	void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	if (bytes == MAP_FAILED)
		return "the region cannot be mapped";
	regions[index] = (struct memif_region){bytes, size};
	return NULL;
}

static const char *add_ring(struct client *client, const struct memif_message *message, int *fd)
{
	struct memif_queue *queue = &client->queues[message->ring.direction & MEMIF_TO_SERVER];

	if (message->ring.index || queue->ring)
		return "there is one ring each way";
	if (message->ring.slots_log2 > MAX_SLOTS_LOG2 || message->ring.region >= MEMIF_REGIONS ||
	    message->ring.private_size || message->ring.offset % alignof(struct memif_ring))
		return "the ring's layout is not served";

	const struct memif_region *region = &client->link->regions[message->ring.region];
	size_t slots = 1U << message->ring.slots_log2;
	if (message->ring.offset + sizeof(struct memif_ring) + slots * sizeof(struct memif_slot) >
	    region->size)
		return "the ring is outside its region";
	/* A worker must never wait to signal. */
	if (fcntl(*fd, F_SETFL, O_NONBLOCK))
		return "the ring has no eventfd";
	queue->ring = (struct memif_ring *)(region->bytes + message->ring.offset);
	queue->mask = slots - 1;
	queue->signal = g_steal_fd(fd);
	return NULL;
}

static void replace_queue(struct memif_queue *queue, const struct memif_queue *with)
{
	rte_spinlock_lock(&queue->lock);
	queue->ring = with->ring;
	queue->mask = with->mask;
	queue->signal = with->signal;
	queue->tail = queue->told = queue->head = queue->fetched =
		with->ring ? with->ring->tail : 0;
	rte_spinlock_unlock(&queue->lock);
}

static const char *connect_rings(struct client *client)
{
	for (int i = 0; i < 2; i++)
		if (!client->queues[i].ring || client->queues[i].ring->cookie != MEMIF_COOKIE)
			return "a ring is missing";
	client->queues[MEMIF_TO_SERVER].ring->flags = MEMIF_POLLED;
	for (int i = 0; i < 2; i++)
		replace_queue(&client->link->queues[i], &client->queues[i]);
	client->link->connected = true;
	return NULL;
}

static const char *obey(struct client *client, const struct memif_message *message, int *fd)
{
	if (client->link->connected)
		return "the link is already up";
	switch (message->type) {
	case MEMIF_INIT:
		return check_init(message);
	case MEMIF_ADD_REGION:
		return add_region(client, message, *fd);
	case MEMIF_ADD_RING:
		return add_ring(client, message, fd);
	case MEMIF_CONNECT:
		return connect_rings(client);
	default:
		return "the message is not understood";
	}
}

/* Returns false once the client has gone, or has been sent away. */
static bool answer(struct client *client)
{
	struct memif_message message, reply = {MEMIF_ACK};
	g_autofd int fd = -1;

	if (unix_receive_with_fd(client->socket, &message, sizeof message, &fd) != sizeof message ||
	    message.type == MEMIF_DISCONNECT)
		return false;

	const char *refusal = obey(client, &message, &fd);
	if (refusal) {
		g_message("a memif client is refused: %s", refusal);
		reply.type = MEMIF_DISCONNECT;
		g_strlcpy(reply.disconnect.reason, refusal, sizeof reply.disconnect.reason);
	} else if (message.type == MEMIF_CONNECT) {
		reply = (struct memif_message){MEMIF_CONNECTED, .name = "savin"};
	}
	say(client, reply);
	return !refusal;
}

static void hang_up(struct client *client)
{
	struct memif_link *link = client->link;

	link->connected = false;
	for (int i = 0; i < 2; i++) {
		replace_queue(&link->queues[i], &(struct memif_queue){0});
		if (client->queues[i].ring)
			close(client->queues[i].signal);
	}
	for (struct memif_region *region = link->regions; region < link->regions + MEMIF_REGIONS;
	     region++) {
		if (region->size)
			munmap(region->bytes, region->size);
		*region = (struct memif_region){0};
	}
	close(client->socket);
}

static void *serve(void *context)
{
	struct memif_link *link = context;
	const struct memif_message hello = {
		MEMIF_HELLO,
		.hello = {"savin", MEMIF_VERSION, MEMIF_VERSION, .last_region = MEMIF_REGIONS - 1,
	                  .max_slots_log2 = MAX_SLOTS_LOG2},
	};

	for (;;) {
		struct client client = {link, accept4(link->listener, NULL, NULL, SOCK_CLOEXEC)};
		if (client.socket < 0) {
			g_usleep(G_USEC_PER_SEC / 10);
			continue;
		}
		say(&client, hello);
		while (answer(&client))
			;
		hang_up(&client);
	}
	return NULL;
}

struct memif_link *memif_link_listen(const char *path, GError **error)
{
	int listener = unix_listen(path, SOCK_SEQPACKET, getegid(), 0660, error);
	if (listener < 0)
		return NULL;

	struct memif_link *link = g_aligned_alloc0(1, sizeof *link, alignof(struct memif_link));
	link->listener = listener;
	g_thread_unref(g_thread_new("memif", serve, link));
	return link;
}
