/* The limits of the forwarder that those who start it must know. */
#pragma once

#define MAX_PORTS 32
#define MAX_WORKERS 32
#define MAX_FLOW_SESSIONS (4 << 20)
