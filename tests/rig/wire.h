/* The rig's ports and host queues: samples in and out as frames. */
#pragma once

#include "fwdd/host/queues.h"
#include "fwdd/port/frames.h"
#include "fwdd/port/port.h"
#include "tests/rig/rig.h"

struct wire {
	struct frame_pools pools;
	struct ports ports;
	const char *port_names[4];
	struct host_queues *host;
	unsigned next_worker;
};

extern struct wire wire;

/* Once in a process. */
void wire_start(void);

/* Takes what the workers have left for Linux. Returns false if there was nothing. */
bool wire_serve_host(void);

const struct unit *unit_named(const char *name);
const struct instance *instance_named(const char *name);
