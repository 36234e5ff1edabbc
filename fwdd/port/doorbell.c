#include "fwdd/port/doorbell.h"

#include <errno.h>
#include <glib.h>
#include <sys/eventfd.h>

void doorbell_open(struct doorbell *bell)
{
	bell->armed = false;
	bell->fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
	if (bell->fd < 0)
		g_error("cannot make an eventfd: %s", g_strerror(errno));
}

void doorbell_close(struct doorbell *bell)
{
	close(bell->fd);
}

void doorbell_arm(struct doorbell *bell)
{
	eventfd_t rings;

	eventfd_read(bell->fd, &rings);
	atomic_store(&bell->armed, true);
	atomic_thread_fence(memory_order_seq_cst);
}

void doorbell_disarm(struct doorbell *bell)
{
	atomic_store_explicit(&bell->armed, false, memory_order_relaxed);
}

void doorbell_ring(struct doorbell *bell)
{
	/* With the fence in doorbell_arm: we see the bell armed, or the sleeper sees the work. */
	atomic_thread_fence(memory_order_seq_cst);
	if (atomic_load_explicit(&bell->armed, memory_order_relaxed) &&
	    atomic_exchange(&bell->armed, false))
		eventfd_write(bell->fd, 1);
}
