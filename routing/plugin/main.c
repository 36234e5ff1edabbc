/* The module that makes fwdd zebra's data plane.
 *
 * zebra sends Linux no route or label of its own. Instead, each change is noted by
 * its key, and two followers then read zebra's tables: the feed for fwdd, and the
 * mirror for Linux. All but `divert` runs on zebra's main thread, so nothing locks. */
#include "routing/plugin/prelude.h"

// NOLINTBEGIN(readability-duplicate-include): FRR's headers confuse the check.
#include "lib/command.h"
#include "lib/libfrr.h"
#include "routing/plugin/aggregates.h"
#include "routing/plugin/backlog.h"
#include "routing/plugin/departures.h"
#include "routing/plugin/feed.h"
#include "routing/plugin/imports.h"
#include "routing/plugin/listing.h"
#include "routing/plugin/mirror.h"
#include "routing/plugin/mtus.h"
#include "routing/plugin/namespaces.h"
#include "zebra/zebra_dplane.h"
#include "zebra/zebra_router.h"
#include "zebra/zebra_vrf.h"
// NOLINTEND(readability-duplicate-include)

/* How long the routes of an earlier zebra are kept while this one learns its own. */
#define HOLD_SECONDS 60

/* When a daemon dies, zebra withdraws its routes, just before savin-frr ends zebra
 * too. Changes wait this long, so that those routes stay in use. `savin resume` ends the
 * wait, for a daemon that was stopped on purpose. */
#define PAUSE_SECONDS 5

extern char *nl_batch_tx_buf;
extern size_t nl_batch_tx_bufsize;

/* FRR's hooks take no context. */
static struct {
	struct feed *feed;
	struct mirror *mirror;
	struct backlog waiting;
	struct event *pause;
} plugin;

static void note_change(const struct feed_record *key)
{
	if (plugin.pause) {
		backlog_add(&plugin.waiting, key);
		return;
	}
	feed_note_change(key, plugin.feed);
	if (key->kind == FEED_ROUTE)
		mirror_note_change(key, plugin.mirror);
}

static void end_pause(struct event *event G_GNUC_UNUSED)
{
	struct feed_record key;

	while (backlog_take(&plugin.waiting, &key))
		note_change(&key);
}

static int client_left(struct zserv *client G_GNUC_UNUSED)
{
	event_add_timer(zrouter.master, end_pause, NULL, PAUSE_SECONDS, &plugin.pause);
	return 0;
}

DEFUN_HIDDEN(savin_resume, savin_resume_command, "savin resume", "Savin\nPass changes on again\n")
{
	event_cancel(&plugin.pause);
	end_pause(NULL);
	return CMD_SUCCESS;
}

static bool is_own_address(struct route_node *node)
{
	struct route_entry *route;

	RNODE_FOREACH_RE(node, route)
	if (route->type == ZEBRA_ROUTE_LOCAL)
		return true;
	return false;
}

/* If zebra hears of Linux's route to a subnet before it hears of the address, it keeps both. */
static void drop_echo_of_direct_route(const struct rib_table_info *table, struct route_node *node)
{
	const struct route_entry *echo = rib_route_of_type(node, ZEBRA_ROUTE_KERNEL);

	if (echo && rib_route_of_type(node, ZEBRA_ROUTE_CONNECT))
		rib_delete(table->afi, SAFI_UNICAST, echo->vrf_id, ZEBRA_ROUTE_KERNEL, 0, 0,
		           &node->p, NULL, NULL, 0, echo->table, echo->metric, 0, false);
}

static void mirror_again(const struct vrf *vrf)
{
	rib_each_route(vrf, mirror_note_change, plugin.mirror);
}

static int route_changed(struct route_node *node, const char *reason G_GNUC_UNUSED)
{
	const struct rib_table_info *table = rib_table_info(srcdest_rnode_table(node));

	if (table->safi != SAFI_UNICAST)
		return 0;

	struct feed_record key = rib_route_key(table->zvrf->vrf, &node->p);
	note_change(&key);
	drop_echo_of_direct_route(table, node);
	aggregates_note_change(table->zvrf->vrf, &node->p);
	imports_note_change(table->zvrf->vrf, &node->p);
	/* Linux drops the routes whose source was an address that has gone. */
	if (is_own_address(node))
		mirror_again(table->zvrf->vrf);
	return 0;
}

static void label_changed(struct event *event)
{
	struct feed_record key = rib_label_key(EVENT_VAL(event));

	note_change(&key);
}

static void direct_route_went(struct event *event)
{
	g_autofree struct prefix *prefix = EVENT_ARG(event);
	const struct vrf *vrf = vrf_lookup_by_id(EVENT_VAL(event));

	if (vrf) {
		aggregates_note_change(vrf, prefix);
		imports_note_change(vrf, prefix);
	}
}

static void divert_one(struct zebra_dplane_ctx *change)
{
	switch (dplane_ctx_get_op(change)) {
	case DPLANE_OP_SYS_ROUTE_DELETE:
		/* zebra's hook is silent about these. */
		event_add_event(zrouter.master, direct_route_went,
		                g_memdup2(dplane_ctx_get_dest(change), sizeof(struct prefix)),
		                dplane_ctx_get_vrf(change), NULL);
		dplane_ctx_set_skip_kernel(change);
		break;
	case DPLANE_OP_LSP_INSTALL:
	case DPLANE_OP_LSP_UPDATE:
	case DPLANE_OP_LSP_DELETE:
		/* zebra has no hook for labels. */
		event_add_event(zrouter.master, label_changed, NULL,
		                dplane_ctx_get_in_label(change), NULL);
		fallthrough;
	case DPLANE_OP_ROUTE_INSTALL:
	case DPLANE_OP_ROUTE_UPDATE:
	case DPLANE_OP_ROUTE_DELETE:
	case DPLANE_OP_SYS_ROUTE_ADD:
	case DPLANE_OP_NH_INSTALL:
	case DPLANE_OP_NH_UPDATE:
	case DPLANE_OP_NH_DELETE:
	/* fwdd finds the neighbours that it needs. */
	case DPLANE_OP_NEIGH_DISCOVER:
		dplane_ctx_set_skip_kernel(change);
		break;
	default:
		break;
	}
}

/* Runs on zebra's data plane thread, ahead of its own provider for Linux. */
static int divert(struct zebra_dplane_provider *provider)
{
	struct zebra_dplane_ctx *change;

	while ((change = dplane_provider_dequeue_in_ctx(provider))) {
		divert_one(change);
		dplane_provider_enqueue_out_ctx(provider, change);
	}
	/* When a VRF goes, zebra frees its buffer for Linux, but would go on using it. */
	if (!nl_batch_tx_buf)
		nl_batch_tx_bufsize = 0;
	mirror_send(plugin.mirror);
	return 0;
}

static void end_hold(struct event *event G_GNUC_UNUSED)
{
	feed_end_hold(plugin.feed);
	mirror_end_hold(plugin.mirror);
}

static int start(struct event_loop *loop)
{
	plugin.feed = feed_new(loop);
	plugin.mirror = mirror_new(loop);
	backlog_init(&plugin.waiting);
	event_add_timer(loop, end_hold, NULL, HOLD_SECONDS, NULL);
	hook_register(rib_update, route_changed);
	hook_register(zserv_client_close, client_left);
	dplane_enable_sys_route_notifs();
	mtus_start(loop, mirror_again);
	aggregates_start(loop);
	imports_start(loop);
	install_element(ENABLE_NODE, &savin_resume_command);
	departures_start();
	listing_install_command();
	namespaces_install_commands();

	/* Linux needs neither MPLS nor next-hop objects, and may have neither. */
	zebra_mpls_turned_on();
	zebra_nhg_enable_kernel_nexthops(false);
	return dplane_provider_register("savin", DPLANE_PRIO_PRE_KERNEL, DPLANE_PROV_FLAGS_DEFAULT,
	                                NULL, divert, NULL, NULL, NULL);
}

static int load(void)
{
	hook_register(frr_late_init, start);
	return 0;
}

FRR_MODULE_SETUP(.name = "savin", .version = SAVIN_VERSION,
                 .description = "Gives routes and labels to Savin's forwarder", .init = load);
