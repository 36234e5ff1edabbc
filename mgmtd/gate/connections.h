/* The TCP connections of the caller's routing instance. */
#pragma once

/* How many are established with this local port. */
unsigned connections_to(unsigned port);
