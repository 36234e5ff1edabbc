/* show route instance and show security flow workers. */
#include "common/array.h"
#include "common/channel.h"
#include "common/error.h"
#include "common/paths.h"
#include "mgmtd/op/call.h"

#define FWDD_TIMEOUT_MS 10000

static const char *const instance_types[] = {
	[INSTANCE_DEFAULT] = "forwarding",
	[INSTANCE_VRF] = "vrf",
	[INSTANCE_VIRTUAL_ROUTER] = "virtual-router",
};

static void write_instance(struct reply *reply, const struct network_instance *instance)
{
	reply_open(reply, "instance-core");
	reply_text(reply, "instance-name", instance->name);
	reply_text(reply, "instance-type", instance_types[instance->type]);
	array_foreach(const struct network_unit, unit, instance->units) {
		reply_open(reply, "instance-interface");
		reply_text(reply, "interface-name", unit->name);
		reply_close(reply);
	}
	reply_close(reply);
}

static bool show_instances(struct call *call, GError **error)
{
	const char *name = xml_text(call->request, "instance-name");

	if (name && !network_instance(call->network, name))
		return fail(error, "there is no routing instance '%s'", name);
	reply_open(call->reply, "instance-information");
	array_foreach(const struct network_instance, instance, call->network->instances)
		if (!name || g_str_equal(name, instance->name))
			write_instance(call->reply, instance);
	return true;
}

static bool write_worker(json_t *row, void *reply)
{
	reply_open(reply, "flow-worker");
	reply_uint(reply, "worker-id", json_get_integer(row, "worker"));
	reply_uint(reply, "worker-packets", json_get_integer(row, "received"));
	reply_uint(reply, "worker-sessions", json_get_integer(row, "sessions"));
	reply_printf(reply, "worker-busy-seconds", "%.6f",
	             (double)json_get_integer(row, "busy_cycles") /
	                     (double)json_get_integer(row, "cycles_per_second"));
	reply_close(reply);
	return true;
}

static bool show_workers(struct call *call, GError **error)
{
	reply_open(call->reply, "flow-worker-information");
	return channel_ask(FWDD_SOCKET, FWDD_TIMEOUT_MS, json_pack("{ss}", "request", "workers"),
	                   write_worker, call->reply, error);
}

const struct operation monitoring_operations[] = {
	{"get-instance-information", PERMIT_VIEW, show_instances},
	{"get-flow-worker-information", PERMIT_VIEW, show_workers},
	{0},
};
