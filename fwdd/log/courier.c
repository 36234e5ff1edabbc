#include "fwdd/log/courier.h"

#include "common/unix_socket.h"
#include "fwdd/log/record.h"
#include "logging/protocol.h"

#include <glib/gstdio.h>
#include <poll.h>
#include <sys/resource.h>

#define EVENTS_IN_A_TURN 256
#define RECONNECT_PATIENCE_MS (60 * 1000)
#define NICENESS 10

struct courier {
	struct pipeline *pipeline;
	unsigned workers;
	int logd;
};

/* Takes the reference to `record`. While logd restarts, the journals hold what comes after. */
static void deliver(struct courier *courier, json_t *record)
{
	g_autofree char *text = json_dumps(record, JSON_COMPACT);

	json_decref(record);
	while (send(courier->logd, text, strlen(text), MSG_NOSIGNAL) < 0) {
		g_clear_fd(&courier->logd, NULL);
		courier->logd = unix_connect(LOGD_SOCKET, SOCK_DGRAM, RECONNECT_PATIENCE_MS, NULL);
		if (courier->logd < 0)
			return;
	}
}

/* Returns whether there was anything to deliver. */
static bool make_round(struct courier *courier)
{
	bool busy = false;

	for (unsigned i = 0; i < courier->workers; i++) {
		struct journal *journal = worker_journal(pipeline_worker(courier->pipeline, i));
		struct event event;

		for (unsigned n = 0; n < EVENTS_IN_A_TURN && journal_take(journal, &event); n++) {
			deliver(courier, event.kind == EVENT_NOTICE ? notice_record(&event)
			                                            : event_record(&event));
			busy = true;
		}
		uint64_t lost = journal_take_losses(journal);
		if (lost)
			deliver(courier, loss_record(lost));
	}
	return busy;
}

static void *run(void *context)
{
	struct courier *courier = context;
	struct doorbell *bell = pipeline_journal_bell(courier->pipeline);

	setpriority(PRIO_PROCESS, gettid(), NICENESS);
	for (;;) {
		while (make_round(courier))
			;
		doorbell_arm(bell);
		if (!make_round(courier))
			poll(&(struct pollfd){bell->fd, POLLIN}, 1, -1);
		doorbell_disarm(bell);
	}
	return NULL;
}

void courier_start(struct pipeline *pipeline, unsigned workers)
{
	struct courier *courier = g_new(struct courier, 1);

	*courier = (struct courier){pipeline, workers, .logd = -1};
	g_thread_unref(g_thread_new("courier", run, courier));
}
