/* The generator's end of a link to the system under test.
 *
 * Frames are written and read where the link keeps them, with no buffers of the
 * generator's own, so that it stays cheaper than anything that it measures. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define CABLE_BURST 64
#define CABLE_MAX_FRAME 9216
/* This much may be written past the end of a claimed frame. */
#define CABLE_SLACK 64

struct frame {
	const uint8_t *bytes;
	unsigned size;
};

struct cable {
	/* How many frames of this size may be claimed now. */
	unsigned (*room)(struct cable *cable, unsigned size);
	/* Where to write the next frame. It leaves at the next flush. */
	uint8_t *(*claim)(struct cable *cable, unsigned size);
	void (*flush)(struct cable *cable);
	/* Up to CABLE_BURST frames, which last until the next call. */
	unsigned (*receive)(struct cable *cable, struct frame *frames);
};

/* Connects to a memif server. `second_ring` is for one whose forwarding thread sends by that. */
struct cable *memif_cable_new(const char *path, bool second_ring, GError **error);

/* Takes a Linux interface. */
struct cable *socket_cable_new(const char *interface, GError **error);
