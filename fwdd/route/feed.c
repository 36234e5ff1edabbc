#include "fwdd/route/feed.h"

#include "common/ip.h"

#include <glib-unix.h>
#include <glib/gstdio.h>

#define MAX_LABEL 0xfffff

struct feed {
	struct rib *rib;
	int fd;
	unsigned watch;
	size_t size;
	/* A few milliseconds' work, after which neighbours and commits have their turn. */
	alignas(struct feed_record) uint8_t bytes[256 << 10];
};

static bool is_family(uint8_t family)
{
	return family == AF_INET || family == AF_INET6;
}

static bool is_name(const char name[FEED_NAME_SIZE])
{
	return memchr(name, '\0', FEED_NAME_SIZE);
}

static bool hop_is_sound(const struct feed_hop *hop)
{
	return is_name(hop->instance) && hop->label_count <= FEED_MAX_LABELS &&
	       (!hop->gateway_family || is_family(hop->gateway_family));
}

static bool record_is_sound(const struct feed_record *record, const struct feed_hop *hops)
{
	for (unsigned i = 0; i < record->hop_count; i++)
		if (!hop_is_sound(&hops[i]))
			return false;
	if (record->kind > FEED_END || record->action > FEED_WITHDRAW)
		return false;
	if (record->kind == FEED_LABEL)
		return record->label <= MAX_LABEL;
	return record->kind != FEED_ROUTE ||
	       (is_name(record->instance) && is_family(record->family) &&
	        record->prefix_length <= 8 * ip_size(record->family));
}

ssize_t feed_consume(struct rib *rib, const uint8_t *bytes, size_t size)
{
	size_t used = 0;

	while (size - used >= sizeof(struct feed_record)) {
		const struct feed_record *record = (const void *)(bytes + used);
		const struct feed_hop *hops = (const void *)(record + 1);
		size_t whole = sizeof *record + record->hop_count * sizeof *hops;
		if (size - used < whole)
			break;
		if (!record_is_sound(record, hops))
			return -1;
		rib_feed(rib, record, hops);
		if (record->kind == FEED_END)
			rib_sweep_stale(rib);
		used += whole;
	}
	return used;
}

static void hang_up(struct feed *feed)
{
	g_clear_handle_id(&feed->watch, g_source_remove);
	g_clear_fd(&feed->fd, NULL);
	feed->size = 0;
}

static gboolean on_bytes(int fd, GIOCondition condition G_GNUC_UNUSED, void *context)
{
	struct feed *feed = context;
	ssize_t count = read(fd, feed->bytes + feed->size, sizeof feed->bytes - feed->size);
	ssize_t used = count > 0 ? feed_consume(feed->rib, feed->bytes, feed->size + count) : -1;

	rib_publish(feed->rib);
	if (used < 0) {
		g_message(count > 0 ? "zebra sent a malformed route" : "zebra has gone");
		hang_up(feed);
	} else {
		feed->size += count - used;
		memmove(feed->bytes, feed->bytes + used, feed->size);
	}
	return G_SOURCE_CONTINUE;
}

static gboolean on_connection(int listener, GIOCondition condition G_GNUC_UNUSED, void *context)
{
	struct feed *feed = context;
	int fd = accept4(listener, NULL, NULL, SOCK_CLOEXEC);

	if (fd >= 0) {
		hang_up(feed);
		feed->fd = fd;
		feed->watch = g_unix_fd_add(fd, G_IO_IN, on_bytes, feed);
	}
	return G_SOURCE_CONTINUE;
}

void feed_start(struct rib *rib, int listener)
{
	struct feed *feed = g_new0(struct feed, 1);

	feed->rib = rib;
	feed->fd = -1;
	g_unix_fd_add(listener, G_IO_IN, on_connection, feed);
}
