/* The running daemon: its parts, and the threads that own them.
 *
 * Workers forward. The host thread carries packets to and from Linux. Each
 * request has a thread that may block. Everything else belongs to the control
 * thread, which is the main one and runs GLib's loop. */
#pragma once

#include "fwdd/control/request.h"
#include "fwdd/port/frames.h"
#include "fwdd/port/port.h"
#include "fwdd/route/rib.h"

struct forwarder {
	/* Fixed once it has started. */
	struct frame_pools pools;
	struct ports ports;
	struct host_queues *host;
	struct pipeline *pipeline;
	struct rte_rcu_qsbr *readers;
	unsigned worker_count;
	struct loop *loops[MAX_WORKERS];

	/* Written by the control thread only. */
	struct snapshot *_Atomic snapshot;

	GMutex holds_lock;
	GHashTable *holds; /* for each snapshot that is not yet freed, how many hold it */

	/* The control thread's own. */
	struct rib *rib;
	struct links *links;
	bool ethernet_in_use; /* when the links were last read */
};

struct forwarder_options {
	char **port_names, **devices; /* side by side, and ending with NULL */
	unsigned workers;
	unsigned sessions;   /* 0 to suit the machine */
	gboolean only_probe; /* open the ports, and start nothing */
};

/* Starts every thread. The caller is to run the main loop. */
struct forwarder *forwarder_start(const struct forwarder_options *options, GError **error);

/* Runs `function` on the control thread, from any other, and waits for it. */
void forwarder_control(void (*function)(void *context), void *context);

/* Puts `snapshot` in force, and takes it over. */
void forwarder_swap_snapshot(struct forwarder *forwarder, struct snapshot *snapshot);
