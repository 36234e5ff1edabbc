#include "routing/plugin/mirror.h"

#include "lib/privs.h"
#include "routing/plugin/backlog.h"
#include "routing/plugin/kernel_route.h"
#include "zebra/zebra_vrf.h"

#include <libmnl/libmnl.h>
#include <stdalign.h>

#define BATCH_SIZE 32768

extern struct zebra_privs_t zserv_privs;

struct mirror {
	struct event_loop *loop;
	struct event *work;
	struct backlog backlog;
};

/* Requests for one namespace. Linux answers only those that fail. */
struct batch {
	int socket;
	size_t size;
	alignas(struct nlmsghdr) char bytes[BATCH_SIZE];
};

/* zebra's own socket is in the right namespace already, and zebra filters out the
 * echo of what is sent on it. Only the main thread uses it. */
static int netlink_socket(const struct vrf *vrf)
{
	const struct zebra_vrf *zvrf = vrf && vrf_is_enabled((struct vrf *)vrf) ? vrf->info : NULL;

	return zvrf && zvrf->zns ? zvrf->zns->netlink_cmd.sock : -1;
}

static void log_refusals(struct batch *batch)
{
	while (recv(batch->socket, batch->bytes, sizeof batch->bytes, MSG_DONTWAIT) > 0) {
		const struct nlmsgerr *answer = mnl_nlmsg_get_payload((void *)batch->bytes);

		if (answer->error != -ESRCH)
			zlog_warn("Linux refused a route: %s", strerror(-answer->error));
	}
}

static void send_batch(struct batch *batch)
{
	if (batch->size == 0)
		return;
	frr_with_privs(&zserv_privs) if (send(batch->socket, batch->bytes, batch->size, 0) < 0)
		zlog_warn("cannot send routes to Linux: %s", strerror(errno));
	batch->size = 0;
	log_refusals(batch);
}

static void copy_route(struct batch *batch, const struct feed_record *key)
{
	struct vrf *vrf = vrf_lookup_by_name(key->instance);
	int socket = netlink_socket(vrf);

	if (socket < 0)
		return;
	if (socket != batch->socket || batch->size + KERNEL_ROUTE_MAX_SIZE > sizeof batch->bytes)
		send_batch(batch);
	batch->socket = socket;
	batch->size += kernel_route_request(batch->bytes + batch->size, vrf, key);
}

static void copy_some(struct event *event)
{
	struct mirror *mirror = EVENT_ARG(event);
	struct batch batch = {.socket = -1};
	struct feed_record key;

	for (unsigned i = 0; i < BACKLOG_BURST && backlog_take(&mirror->backlog, &key); i++)
		copy_route(&batch, &key);
	send_batch(&batch);
	if (!g_queue_is_empty(&mirror->backlog.order))
		event_add_timer(mirror->loop, copy_some, mirror, 0, &mirror->work);
}

struct mirror *mirror_new(struct event_loop *loop)
{
	struct mirror *mirror = g_new0(struct mirror, 1);

	mirror->loop = loop;
	backlog_init(&mirror->backlog);
	return mirror;
}

void mirror_note_change(const struct feed_record *key, void *context)
{
	struct mirror *mirror = context;

	backlog_add(&mirror->backlog, key);
	event_add_timer(mirror->loop, copy_some, mirror, 0, &mirror->work);
}

struct review {
	struct mirror *mirror;
	const struct vrf *vrf;
};

static int review_route(const struct nlmsghdr *message, void *context)
{
	const struct review *review = context;
	struct prefix prefix;
	struct selection selection;

	if (kernel_route_is_ours(message, &prefix)) {
		struct feed_record key = rib_route_key(review->vrf, &prefix);
		const struct route_entry *route = rib_select(&key, &selection);
		if (!route || RIB_SYSTEM_ROUTE(route))
			mirror_note_change(&key, review->mirror);
	}
	return MNL_CB_OK;
}

static void review_namespace(struct review *review, int socket)
{
	alignas(struct nlmsghdr) char buffer[BATCH_SIZE];
	struct nlmsghdr *request = mnl_nlmsg_put_header(buffer);

	request->nlmsg_type = RTM_GETROUTE;
	request->nlmsg_flags = NLM_F_REQUEST | NLM_F_DUMP;
	mnl_nlmsg_put_extra_header(request, sizeof(struct rtmsg));

	ssize_t size = send(socket, request, request->nlmsg_len, 0);
	while (size > 0 && (size = recv(socket, buffer, sizeof buffer, MSG_DONTWAIT)) > 0)
		mnl_cb_run(buffer, size, 0, 0, review_route, review);
}

void mirror_end_hold(struct mirror *mirror)
{
	struct vrf *vrf;

	RB_FOREACH(vrf, vrf_name_head, &vrfs_by_name)
	if (netlink_socket(vrf) >= 0)
		review_namespace(&(struct review){mirror, vrf}, netlink_socket(vrf));
}
