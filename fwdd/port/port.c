#include "fwdd/port/port.h"

struct port *ports_find(const struct ports *ports, const char *name)
{
	for (unsigned i = 0; i < ports->count; i++)
		if (g_str_equal(ports->port[i]->name, name))
			return ports->port[i];
	return NULL;
}

static uint64_t bytes_in(struct rte_mbuf *const *frames, unsigned count)
{
	uint64_t bytes = 0;

	for (unsigned i = 0; i < count; i++)
		bytes += frames[i]->data_len;
	return bytes;
}

unsigned port_receive(struct port *port, unsigned queue, struct rte_mbuf **frames, unsigned room)
{
	unsigned count = port->driver->receive(port, queue, frames, room);

	port->counters[queue].input_packets += count;
	port->counters[queue].input_bytes += bytes_in(frames, count);
	return count;
}

void port_send(struct port *port, unsigned queue, struct rte_mbuf **frames, unsigned count)
{
	struct port_counters *counters = &port->counters[queue];
	uint64_t bytes = bytes_in(frames, count);
	unsigned drops = 0;

	/* A device may refuse one frame, for its size, and still take those behind it. */
	for (unsigned next = 0; next < count; next++, drops++) {
		next += port->driver->send(port, queue, frames + next, count - next);
		if (next == count)
			break;
		bytes -= frames[next]->data_len;
		rte_pktmbuf_free(frames[next]);
	}
	counters->output_packets += count - drops;
	counters->output_bytes += bytes;
	counters->output_drops += drops;
}
