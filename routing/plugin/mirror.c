#include "routing/plugin/mirror.h"

#include "lib/privs.h"
#include "routing/plugin/backlog.h"
#include "routing/plugin/kernel_route.h"
#include "zebra/zebra_dplane.h"
#include "zebra/zebra_vrf.h"

#include <fcntl.h>
#include <libmnl/libmnl.h>
#include <stdalign.h>

#define DUMP_SIZE 32768
#define BATCH_SIZE 32768
/* Past this many batches, Linux is given a moment to catch up. */
#define MAX_UNSENT 64
#define CATCH_UP_MS 5

extern struct zebra_privs_t zserv_privs;

struct mirror {
	struct event_loop *loop;
	struct event *work;
	struct backlog backlog;
	GAsyncQueue *unsent; /* of struct batch */
};

/* Requests for one namespace. Linux answers only those that fail. */
struct batch {
	const struct zebra_ns *namespace; /* only to compare */
	int socket;                       /* its own descriptor, since the namespace may go */
	size_t size;
	alignas(struct nlmsghdr) char bytes[BATCH_SIZE];
};

static const struct zebra_ns *namespace_of(const struct vrf *vrf)
{
	const struct zebra_vrf *zvrf = vrf && vrf_is_enabled((struct vrf *)vrf) ? vrf->info : NULL;

	return zvrf && zvrf->zns && zvrf->zns->netlink_cmd.sock >= 0 ? zvrf->zns : NULL;
}

/* Reads them all, or zebra would take the rest for answers to its own requests. ENOBUFS
 * says only that some were lost. */
static void log_refusals(struct batch *batch)
{
	const struct nlmsgerr *answer = mnl_nlmsg_get_payload((void *)batch->bytes);
	ssize_t size;

	while ((size = recv(batch->socket, batch->bytes, sizeof batch->bytes, MSG_DONTWAIT)) > 0 ||
	       (size < 0 && errno == ENOBUFS)) {
		if (size > 0 && answer->error != -ESRCH)
			zlog_warn("Linux refused a route: %s", strerror(-answer->error));
	}
}

void mirror_send(struct mirror *mirror)
{
	for (struct batch *batch; (batch = g_async_queue_try_pop(mirror->unsent)); g_free(batch)) {
		frr_with_privs(&zserv_privs) if (send(batch->socket, batch->bytes, batch->size, 0) <
		                                 0)
			zlog_warn("cannot send routes to Linux: %s", strerror(errno));
		log_refusals(batch);
		close(batch->socket);
	}
}

/* The data plane thread's socket is in the right namespace already, and zebra filters out
 * the echo of what is sent on it. */
static struct batch *batch_new(const struct zebra_ns *namespace)
{
	struct batch *batch = g_new(struct batch, 1);

	batch->namespace = namespace;
	batch->socket = fcntl(namespace->netlink_dplane_out.sock, F_DUPFD_CLOEXEC, 0);
	batch->size = 0;
	return batch;
}

static void hand_over(struct mirror *mirror, struct batch *batch)
{
	if (!batch)
		return;
	g_async_queue_push(mirror->unsent, batch);
	dplane_provider_work_ready();
}

static void copy_some(struct event *event)
{
	struct mirror *mirror = EVENT_ARG(event);
	bool behind = g_async_queue_length(mirror->unsent) > MAX_UNSENT;
	struct batch *batch = NULL;
	struct feed_record key;

	for (unsigned i = 0; !behind && i < BACKLOG_BURST && backlog_take(&mirror->backlog, &key);
	     i++) {
		struct vrf *vrf = vrf_lookup_by_name(key.instance);
		const struct zebra_ns *namespace = namespace_of(vrf);

		if (!namespace)
			continue;
		if (!batch || batch->namespace != namespace ||
		    batch->size > BATCH_SIZE - KERNEL_ROUTE_MAX_SIZE) {
			hand_over(mirror, batch);
			batch = batch_new(namespace);
		}
		batch->size += kernel_route_request(batch->bytes + batch->size, vrf, &key);
	}
	hand_over(mirror, batch);
	if (!g_queue_is_empty(&mirror->backlog.order))
		event_add_timer_msec(mirror->loop, copy_some, mirror, behind ? CATCH_UP_MS : 0,
		                     &mirror->work);
}

struct mirror *mirror_new(struct event_loop *loop)
{
	struct mirror *mirror = g_new0(struct mirror, 1);

	mirror->loop = loop;
	mirror->unsent = g_async_queue_new();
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
	alignas(struct nlmsghdr) char buffer[DUMP_SIZE];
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
	if (namespace_of(vrf))
		review_namespace(&(struct review){mirror, vrf},
		                 namespace_of(vrf)->netlink_cmd.sock);
}
