/* A packet socket, for a system that has no memif. */
#include "common/error.h"
#include "tests/bench/traffic/cable.h"

#include <arpa/inet.h>
#include <linux/if_ether.h>
#include <linux/if_packet.h>
#include <net/if.h>
#include <sys/mman.h>

#define PENDING 256
#define RING_FRAMES 1024
#define RING_FRAME_SIZE 2048

struct socket_cable {
	struct cable cable;
	int fd;
	/* What the interface refuses stays here, and is offered again. */
	unsigned claimed, sent;
	struct mmsghdr messages[PENDING];
	struct iovec vectors[PENDING];
	uint8_t buffers[PENDING][CABLE_MAX_FRAME + CABLE_SLACK];
	uint8_t *ring;
	unsigned read, returned;
};

static void flush(struct cable *cable)
{
	struct socket_cable *link = (struct socket_cable *)cable;
	int sent = sendmmsg(link->fd, link->messages + link->sent, link->claimed - link->sent,
	                    MSG_DONTWAIT);

	link->sent += MAX(sent, 0);
	if (link->sent == link->claimed)
		link->sent = link->claimed = 0;
}

static unsigned room(struct cable *cable, unsigned size G_GNUC_UNUSED)
{
	struct socket_cable *link = (struct socket_cable *)cable;

	return link->claimed ? 0 : PENDING;
}

static uint8_t *claim(struct cable *cable, unsigned size)
{
	struct socket_cable *link = (struct socket_cable *)cable;

	link->vectors[link->claimed].iov_len = size;
	return link->buffers[link->claimed++];
}

static struct tpacket2_hdr *ring_frame(const struct socket_cable *link, unsigned number)
{
	return (struct tpacket2_hdr *)(link->ring + number % RING_FRAMES * RING_FRAME_SIZE);
}

static unsigned receive(struct cable *cable, struct frame *frames)
{
	struct socket_cable *link = (struct socket_cable *)cable;
	unsigned count = 0;

	if (link->claimed)
		flush(cable);
	while (link->returned != link->read)
		__atomic_store_n(&ring_frame(link, link->returned++)->tp_status, TP_STATUS_KERNEL,
		                 __ATOMIC_RELEASE);
	for (; count < CABLE_BURST; link->read++) {
		const struct tpacket2_hdr *header = ring_frame(link, link->read);
		if (!(__atomic_load_n(&header->tp_status, __ATOMIC_ACQUIRE) & TP_STATUS_USER))
			break;
		frames[count++] = (struct frame){(const uint8_t *)header + header->tp_mac,
		                                 header->tp_snaplen};
	}
	return count;
}

static bool set_option(int fd, int option, int value)
{
	return setsockopt(fd, SOL_PACKET, option, &value, sizeof value) == 0;
}

static void *open_ring(int fd, const char *interface)
{
	struct tpacket_req ring = {RING_FRAMES * RING_FRAME_SIZE, 1, RING_FRAME_SIZE, RING_FRAMES};
	struct sockaddr_ll address = {AF_PACKET, htons(ETH_P_ALL), if_nametoindex(interface)};

	if (!address.sll_ifindex || !set_option(fd, PACKET_VERSION, TPACKET_V2) ||
	    !set_option(fd, PACKET_QDISC_BYPASS, 1) || !set_option(fd, PACKET_IGNORE_OUTGOING, 1) ||
	    setsockopt(fd, SOL_PACKET, PACKET_RX_RING, &ring, sizeof ring) ||
	    bind(fd, (struct sockaddr *)&address, sizeof address))
		return MAP_FAILED;
	return mmap(NULL, ring.tp_block_size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
}

struct cable *socket_cable_new(const char *interface, GError **error)
{
	int fd = socket(AF_PACKET, SOCK_RAW, 0);
	void *ring = open_ring(fd, interface);
	if (ring == MAP_FAILED) {
		fail_errno(error, "cannot open %s", interface);
		return NULL;
	}

	struct socket_cable *link = g_new0(struct socket_cable, 1);
	link->cable = (struct cable){room, claim, flush, receive};
	link->fd = fd;
	link->ring = ring;
	for (unsigned i = 0; i < PENDING; i++) {
		link->vectors[i].iov_base = link->buffers[i];
		link->messages[i].msg_hdr =
			(struct msghdr){.msg_iov = &link->vectors[i], .msg_iovlen = 1};
	}
	return &link->cable;
}
