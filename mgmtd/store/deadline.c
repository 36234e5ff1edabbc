#include "mgmtd/store/deadline.h"

#include <stdbool.h>
#include <time.h>

struct instant instant_now(void)
{
	g_autofree char *boot_id = NULL;
	struct timespec uptime;

	clock_gettime(CLOCK_BOOTTIME, &uptime);
	struct instant now = {.time = time(NULL), .uptime = uptime.tv_sec};
	if (!g_file_get_contents("/proc/sys/kernel/random/boot_id", &boot_id, NULL, NULL))
		g_error("cannot read the boot id; /proc must be mounted");
	g_strlcpy(now.boot_id, boot_id, sizeof now.boot_id);
	return now;
}

struct deadline deadline_after(gint64 seconds, struct instant now)
{
	now.time += seconds;
	now.uptime += seconds;
	return (struct deadline){seconds, now};
}

gint64 deadline_left(const struct deadline *deadline, struct instant now)
{
	bool same_boot = g_str_equal(deadline->end.boot_id, now.boot_id);
	gint64 left = same_boot ? deadline->end.uptime - now.uptime : deadline->end.time - now.time;

	/* A clock that reads earlier than the commit cannot say how long the box was down. */
	return left < 0 || left > deadline->seconds ? 0 : left;
}

struct deadline deadline_resume(const struct deadline *deadline, struct instant now)
{
	struct deadline resumed = deadline_after(deadline_left(deadline, now), now);

	resumed.seconds = deadline->seconds;
	return resumed;
}
