/* What ThreadSanitizer must be told about GLib and DPDK, which are built without it. */
#include <glib.h>
#include <sanitizer/tsan_interface.h>

/* GLib's own locks are invisible to the sanitizer. The linker puts these around them. */
void __real_g_mutex_lock(GMutex *mutex), __wrap_g_mutex_lock(GMutex *mutex);
void __real_g_mutex_unlock(GMutex *mutex), __wrap_g_mutex_unlock(GMutex *mutex);

void __wrap_g_mutex_lock(GMutex *mutex)
{
	__real_g_mutex_lock(mutex);
	__tsan_acquire(mutex);
}

void __wrap_g_mutex_unlock(GMutex *mutex)
{
	__tsan_release(mutex);
	__real_g_mutex_unlock(mutex);
}

/* So is the one that orders a function after its being handed to the main loop. */
typeof(g_idle_add_full) __real_g_idle_add_full, __wrap_g_idle_add_full;

struct idler {
	GSourceFunc function;
	void *context;
};

static gboolean run_idler(void *context)
{
	g_autofree struct idler *idler = context;

	__tsan_acquire(idler);
	if (idler->function(idler->context) != G_SOURCE_REMOVE)
		g_assert_not_reached();
	return G_SOURCE_REMOVE;
}

guint __wrap_g_idle_add_full(int priority, GSourceFunc function, void *context,
                             GDestroyNotify notify)
{
	struct idler *idler = g_memdup2(&(struct idler){function, context}, sizeof *idler);

	g_assert(!notify);
	__tsan_release(idler);
	return __real_g_idle_add_full(priority, run_idler, idler, NULL);
}

const char *__tsan_default_options(void)
{
	return "halt_on_error=1:ignore_noninstrumented_modules=1:"
	       "external_symbolizer_path=/usr/bin/addr2line";
}

/* DPDK reads a ring's two tails as volatile words here, and takes nothing from the ring by them. */
const char *__tsan_default_suppressions(void)
{
	return "race_top:^rte_ring_empty$\nrace_top:^rte_ring_count$\n"
	       "race_top:^__rte_ring_rts_head_wait$\n";
}
