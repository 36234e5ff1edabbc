#include "tests/bench/traffic/order.h"

#include "common/channel.h"

void order_read(struct order *order, const json_t *description)
{
	const json_t *stream;
	size_t i;

	*order = (struct order){
		.flow_bits = json_get_integer(description, "flow_bits"),
		.seed = json_get_integer(description, "seed"),
		.first_step = json_get_integer(description, "first_step"),
		.steps = json_get_integer(description, "steps"),
		.seconds = json_number_value(json_object_get(description, "seconds")),
		.steps_per_second =
			json_number_value(json_object_get(description, "steps_per_second")),
		.probe = frame_from_json(json_object_get(description, "probe")),
		.learns = json_get_bool(description, "learns"),
	};
	json_array_foreach(json_object_get(description, "streams"), i, stream) {
		g_assert(i < MAX_STREAMS);
		stream_read(&order->streams[order->stream_count++], stream);
	}
}

void order_release(struct order *order)
{
	for (unsigned i = 0; i < order->stream_count; i++)
		stream_release(&order->streams[i]);
	g_free((void *)order->probe.bytes);
}
