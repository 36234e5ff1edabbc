#include "routing/supervisor/configure.h"

#include "common/array.h"
#include "common/error.h"
#include "routing/frr/change.h"
#include "routing/frr/vty.h"
#include "routing/supervisor/daemons.h"

#define POLL_US (20 * 1000)
#define POLLS_UNTIL_RESCAN 10
#define SETTLE_US (30 * G_TIME_SPAN_SECOND)

/* Sleeps a little, unless that would pass the deadline. */
static bool may_retry(gint64 deadline)
{
	if (g_get_monotonic_time() >= deadline)
		return false;
	g_usleep(POLL_US);
	return true;
}

/* FRR's mgmtd refuses while it brings a daemon that has just started up to date. */
static bool lock_datastores(vty_t *mgmtd, GError **error)
{
	gint64 deadline = g_get_monotonic_time() + SETTLE_US;

	do {
		if (vty_tell(mgmtd, "configure terminal file-lock", NULL))
			return true;
	} while (may_retry(deadline));
	return fail(error, "FRR's mgmtd keeps its configuration locked");
}

static bool tell_all(vty_t *vty, const GPtrArray *commands, GError **error)
{
	array_foreach(const char, command, commands)
		if (!vty_tell(vty, command, error))
			return false;
	return true;
}

/* FRR's mgmtd takes them as one transaction, so a static route changes without a gap. */
static bool send_commands(vty_t *vty, const char *daemon, const GPtrArray *commands, GError **error)
{
	bool sent = g_str_equal(daemon, "mgmtd")
	                    ? lock_datastores(vty, error) &&
	                              vty_tell(vty, "XFRR_start_configuration", error) &&
	                              tell_all(vty, commands, error) &&
	                              vty_tell(vty, "XFRR_end_configuration", error)
	                    : vty_tell(vty, "configure terminal", error) &&
	                              tell_all(vty, commands, error);

	return sent && vty_tell(vty, "end", error);
}

static struct stanza *read_running(vty_t *vty, GError **error)
{
	g_autofree char *text = vty_ask(vty, "show running-config", error);

	return text ? stanza_parse(text) : NULL;
}

static bool configure_daemon(const char *daemon, const struct stanza *old, const struct stanza *new,
                             GError **error)
{
	g_autoptr(GPtrArray) commands = change_commands(old, new);
	if (commands->len == 0)
		return true;

	g_autoptr(vty_t) vty = vty_open(daemon, 0, error);
	if (!vty || !send_commands(vty, daemon, commands, error))
		return false;

	/* Some of FRR's `no` commands report success and do nothing. */
	g_autoptr(stanza_t) running = read_running(vty, error);
	const struct stanza *leftover = change_leftover(old, new, running);
	if (leftover)
		return fail(error, "FRR's %s did not give up '%s'", daemon, leftover->key);
	return running != NULL;
}

static bool is_vrf(const struct stanza *stanza)
{
	return g_str_has_prefix(stanza->key, "vrf ");
}

/* zebra prints "vrf NAME id 3 netns PATH" for one whose namespace it has seen. */
static bool is_active(const char *listing, const struct stanza *vrf)
{
	g_autofree char *line = g_strconcat(vrf->key, " id ", NULL);

	return strstr(listing, line) != NULL;
}

static const struct stanza *first_unsettled(const char *listing, const GPtrArray *vrfs, bool active)
{
	array_foreach(const struct stanza, vrf, vrfs)
		if (is_vrf(vrf) && is_active(listing, vrf) != active)
			return vrf;
	return NULL;
}

static bool rescan(vty_t *zebra, const struct stanza *vrf, GError **error)
{
	g_autofree char *command = g_strconcat("savin rescan ", vrf->key + strlen("vrf "), NULL);

	return vty_tell(zebra, command, error);
}

/* zebra notices by itself, a moment later, that a namespace has come or gone. */
static bool await_vrfs(const GPtrArray *stanzas, bool active, GError **error)
{
	g_autoptr(vty_t) zebra = vty_open("zebra", 0, error);
	gint64 deadline = g_get_monotonic_time() + SETTLE_US;
	const struct stanza *unsettled;
	unsigned polls = 0;

	do {
		g_autofree char *listing = zebra ? vty_ask(zebra, "show vrf", error) : NULL;
		if (!listing)
			return false;
		unsettled = first_unsettled(listing, stanzas, active);
		if (unsettled && active && ++polls % POLLS_UNTIL_RESCAN == 0 &&
		    !rescan(zebra, unsettled, error))
			return false;
	} while (unsettled && may_retry(deadline));

	return !unsettled || fail(error, "FRR's zebra has not seen the namespace of %s %s",
	                          unsettled->key, active ? "appear" : "go");
}

static const struct stanza *default_bgp(const struct stanza *bgpd)
{
	if (bgpd)
		array_foreach(const struct stanza, block, bgpd->children)
			if (g_str_has_prefix(block->key, "router bgp ") &&
			    !strstr(block->key, " vrf "))
				return block;
	return NULL;
}

/* bgpd cannot be relied on to give up its default instance. So it gives up all else, which
 * tells its neighbours, and is stopped. */
static bool retire_bgpd(int keeper, const struct stanza *old, GError **error)
{
	g_autoptr(stanza_t) bare = stanza_new();

	stanza_add(bare, "%s", default_bgp(old)->key);
	return configure_daemon("bgpd", old, bare, error) && daemon_stop(keeper, "bgpd", error);
}

static bool tell_zebra(const char *command, GError **error)
{
	g_autoptr(vty_t) zebra = vty_open("zebra", 0, error);

	return zebra && vty_tell(zebra, command, error);
}

bool configure_daemons(int keeper, const struct stanza *old, const struct stanza *new,
                       GError **error)
{
	const struct stanza *mgmtd = stanza_find(new, "mgmtd"), *bgpd = stanza_find(old, "bgpd");
	bool retired =
		default_bgp(bgpd) && !stanza_find(stanza_find(new, "bgpd"), default_bgp(bgpd)->key);

	if ((mgmtd && !await_vrfs(mgmtd->children, true, error)) ||
	    (retired && !retire_bgpd(keeper, bgpd, error)) || !daemons_start(keeper, new, error))
		return false;
	for (const char *const *daemon = frr_daemons; *daemon; daemon++) {
		const struct stanza *had = stanza_find(old, *daemon);
		if (!configure_daemon(*daemon, retired && had == bgpd ? NULL : had,
		                      stanza_find(new, *daemon), error))
			return false;
	}
	return daemons_stop_others(keeper, new, error) &&
	       (!stanza_find(old, "isisd") || stanza_find(new, "isisd") ||
	        tell_zebra("savin forget isis", error)) &&
	       tell_zebra("savin resume", error);
}

/* staticd hears from zebra a moment later that a VRF has gone, and until then refuses. */
static bool remove_vrfs(const GPtrArray *commands, GError **error)
{
	gint64 deadline = g_get_monotonic_time() + SETTLE_US;

	for (;;) {
		g_autoptr(GError) refusal = NULL;
		g_autoptr(vty_t) mgmtd = vty_open("mgmtd", 0, &refusal);

		if (mgmtd && send_commands(mgmtd, "mgmtd", commands, &refusal))
			return true;
		if (!strstr(refusal->message, "Only inactive VRFs") || !may_retry(deadline))
			return fail(error, "%s", refusal->message);
	}
}

bool forget_old_vrfs(const struct stanza *configuration, GError **error)
{
	g_autoptr(vty_t) mgmtd = vty_open("mgmtd", 0, error);
	g_autoptr(stanza_t) running = mgmtd ? read_running(mgmtd, error) : NULL;
	g_autoptr(GPtrArray) old_vrfs = g_ptr_array_new();
	g_autoptr(GPtrArray) commands = g_ptr_array_new_with_free_func(g_free);

	if (!running)
		return false;
	array_foreach(struct stanza, vrf, running->children) {
		if (is_vrf(vrf) && !stanza_find(stanza_find(configuration, "mgmtd"), vrf->key)) {
			g_ptr_array_add(old_vrfs, vrf);
			g_ptr_array_add(commands, g_strconcat("no ", vrf->key, NULL));
		}
	}
	return commands->len == 0 ||
	       (await_vrfs(old_vrfs, false, error) && remove_vrfs(commands, error));
}
