#include "routing/plugin/feed.h"

#include "common/paths.h"
#include "common/unix_socket.h"
#include "lib/network.h"
#include "routing/plugin/backlog.h"

#define RECONNECT_MS 200

struct feed {
	struct event_loop *loop;
	int fd; /* -1 while fwdd is away */
	struct event *readable, *writable;
	struct backlog backlog;
	GByteArray *unsent;
	bool holding;
	bool end_due; /* FEED_END follows once the backlog is empty */
};

static void try_connect(struct event *event);
static void send_some(struct event *event);

static void wake(struct feed *feed)
{
	if (feed->fd >= 0)
		event_add_write(feed->loop, send_some, feed, feed->fd, &feed->writable);
}

static void disconnect(struct feed *feed)
{
	zlog_notice("fwdd has left the route feed");
	event_cancel(&feed->readable);
	event_cancel(&feed->writable);
	close(feed->fd);
	feed->fd = -1;
	g_byte_array_set_size(feed->unsent, 0);
	event_add_timer_msec(feed->loop, try_connect, feed, RECONNECT_MS, NULL);
}

static void queue_mark(struct feed *feed, enum feed_kind kind)
{
	struct feed_record mark = {.kind = kind};

	g_byte_array_append(feed->unsent, (const uint8_t *)&mark, sizeof mark);
}

static void queue_burst(struct feed *feed)
{
	struct feed_record key;
	struct selection selection;

	for (unsigned i = 0; i < BACKLOG_BURST && backlog_take(&feed->backlog, &key); i++) {
		rib_select(&key, &selection);
		g_byte_array_append(feed->unsent, (const uint8_t *)&selection,
		                    sizeof selection.record +
		                            selection.record.hop_count * sizeof *selection.hops);
	}
	if (feed->unsent->len == 0 && feed->end_due && !feed->holding) {
		queue_mark(feed, FEED_END);
		feed->end_due = false;
	}
}

static void send_some(struct event *event)
{
	struct feed *feed = EVENT_ARG(event);

	if (feed->unsent->len == 0)
		queue_burst(feed);
	if (feed->unsent->len == 0)
		return;

	ssize_t sent = send(feed->fd, feed->unsent->data, feed->unsent->len, MSG_NOSIGNAL);
	if (sent < 0 && errno != EAGAIN) {
		disconnect(feed);
		return;
	}
	g_byte_array_remove_range(feed->unsent, 0, MAX(sent, 0));
	wake(feed);
}

/* fwdd never writes, so this is the end of the stream. */
static void notice_close(struct event *event)
{
	disconnect(EVENT_ARG(event));
}

static void try_connect(struct event *event)
{
	struct feed *feed = EVENT_ARG(event);

	feed->fd = unix_connect(ROUTE_FEED_SOCKET, SOCK_STREAM | SOCK_NONBLOCK, 0, NULL);
	if (feed->fd < 0) {
		event_add_timer_msec(feed->loop, try_connect, feed, RECONNECT_MS, NULL);
		return;
	}
	event_add_read(feed->loop, notice_close, feed, feed->fd, &feed->readable);
	queue_mark(feed, FEED_BEGIN);
	rib_each_key(feed_note_change, feed);
	feed->end_due = true;
	wake(feed);
}

struct feed *feed_new(struct event_loop *loop)
{
	struct feed *feed = g_new(struct feed, 1);

	*feed = (struct feed){
		.loop = loop, .fd = -1, .unsent = g_byte_array_new(), .holding = true};
	backlog_init(&feed->backlog);
	event_add_event(loop, try_connect, feed, 0, NULL);
	return feed;
}

void feed_note_change(const struct feed_record *key, void *context)
{
	struct feed *feed = context;

	if (feed->fd < 0)
		return;
	backlog_add(&feed->backlog, key);
	wake(feed);
}

void feed_end_hold(struct feed *feed)
{
	feed->holding = false;
	wake(feed);
}
