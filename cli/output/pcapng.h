/* A capture file in the pcapng format, which Wireshark and tcpdump read.
 *
 * It is whole after each frame, so a capture that is killed keeps what it has. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

struct pcapng;

struct captured_frame {
	const char *interface;
	bool outgoing;
	uint64_t time_us;
	const uint8_t *bytes;
	uint32_t kept, size;
};

/* A new file has mode 0600, since packets may hold secrets. */
struct pcapng *pcapng_open(const char *path, const char *interface, GError **error);

/* Returns false once a write has failed, which the close then reports. */
bool pcapng_write(struct pcapng *file, const struct captured_frame *frame);
bool pcapng_close(struct pcapng *file, GError **error);
