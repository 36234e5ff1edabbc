/* Packets as a packet socket reads them from a peer that offloads its segmentation. */
#pragma once

#include <linux/virtio_net.h>
#include <stdint.h>

#define READING_DATA 250
#define READING_SEGMENT 100
#define READING_KINDS 4

struct reading {
	struct virtio_net_hdr offload;
	uint8_t bytes[512];
	unsigned size;
	unsigned ip, data; /* offsets of the innermost packet, and of its data */
};

/* From 10.0.0.2:1 to 10.1.0.2:2. `kind` chooses TCP or UDP, and whether it is in GRE. */
struct reading reading_of(unsigned kind);
