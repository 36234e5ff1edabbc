/* Waking a thread that sleeps on descriptors when work for it is put in a ring.
 *
 * The sleeper arms the bell, looks at its rings once more, and then waits on
 * `fd`. Ringing costs a system call only while the bell is armed. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

struct doorbell {
	_Alignas(64) atomic_bool armed;
	int fd;
};

void doorbell_open(struct doorbell *bell);
void doorbell_close(struct doorbell *bell);

void doorbell_arm(struct doorbell *bell);
void doorbell_disarm(struct doorbell *bell);

/* Call it after the work is in the ring. */
void doorbell_ring(struct doorbell *bell);
