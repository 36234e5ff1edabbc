/* memif 2.0, the shared-memory link of VPP and DPDK.
 *
 * The client owns the memory, and describes it over a Unix socket. On both rings
 * the client moves `head` and the server moves `tail`: the server's input ring
 * holds frames between the two, and its output ring holds empty buffers. */
#pragma once

#include <assert.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdint.h>

#define MEMIF_VERSION 0x0200
#define MEMIF_COOKIE 0x3e31f20
#define MEMIF_NAME_SIZE 32

enum memif_message_type : uint16_t {
	MEMIF_ACK = 1,
	MEMIF_HELLO,
	MEMIF_INIT,
	MEMIF_ADD_REGION, /* comes with a file to map */
	MEMIF_ADD_RING,   /* comes with an eventfd */
	MEMIF_CONNECT,
	MEMIF_CONNECTED,
	MEMIF_DISCONNECT,
};

enum memif_direction : uint16_t {
	MEMIF_TO_CLIENT,
	MEMIF_TO_SERVER,
};

#pragma pack(push, 1)
struct memif_message {
	enum memif_message_type type;
	union {
		struct {
			char name[MEMIF_NAME_SIZE];
			uint16_t min_version, max_version;
			uint16_t last_region, last_ring_to_client, last_ring_to_server;
			uint8_t max_slots_log2;
		} hello;
		struct {
			uint16_t version;
			uint32_t id;
			uint8_t mode; /* 0 for Ethernet */
			char secret[24];
			char name[MEMIF_NAME_SIZE];
		} init;
		struct {
			uint16_t index;
			uint64_t size;
		} region;
		struct {
			enum memif_direction direction;
			uint16_t index, region;
			uint32_t offset;
			uint8_t slots_log2;
			uint16_t private_size;
		} ring;
		char name[MEMIF_NAME_SIZE]; /* of the interface that connects */
		struct {
			uint32_t code;
			char reason[96];
		} disconnect;
		char padding[126];
	};
};
#pragma pack(pop)

static_assert(sizeof(struct memif_message) == 128, "every message has one size");

#define MEMIF_CONTINUED 1 /* the frame goes on in the next slot */

struct memif_slot {
	uint16_t flags, region;
	uint32_t size, offset;
	uint32_t metadata;
};

#define MEMIF_POLLED 1 /* the ring's reader wants no signal */

struct memif_ring {
	alignas(64) uint32_t cookie;
	_Atomic uint16_t flags, head;
	alignas(64) _Atomic uint16_t tail;
	alignas(64) struct memif_slot slots[];
};
