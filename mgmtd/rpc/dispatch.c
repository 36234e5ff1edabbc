#include "mgmtd/rpc/dispatch.h"

#include "common/error.h"
#include "common/rpc_error.h"
#include "mgmtd/rpc/session.h"
#include "schema/op/command.h"

static const struct operation *const tables[] = {
	appliance_operations,     inventory_operations,     candidate_operations,
	commit_operations,        completion_operations,    get_operations,
	history_operations,       interface_operations,     load_operations,
	monitoring_operations,    resource_operations,      routing_operations,
	security_operations,      session_operations,       system_operations,
	switching_operations,     standard_edit_operations, standard_lock_operations,
	standard_read_operations,
};

static const struct operation *find_operation(const xmlNode *request)
{
	for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
		for (const struct operation *row = tables[i]; row->rpc; row++)
			if (xml_is(request, row->rpc))
				return row;
	return NULL;
}

bool caller_may(const struct call *call, enum permission permission, GError **error)
{
	const struct login_class *class = login_class_of(call->config, call->session->user);

	return login_class_permits(class, permission) ||
	       refuse(error, TAG_ACCESS_DENIED, call->request->name,
	              "permission denied: %s has the login class %s", call->session->user,
	              class->name);
}

static bool run(struct call *call, GError **error)
{
	const struct operation *operation = find_operation(call->request);

	if (!call->request || xml_next(call->request, NULL))
		return fail(error, "an <rpc> must hold exactly one call");
	if (!operation)
		return refuse(error, TAG_OPERATION_NOT_SUPPORTED, call->request->name,
		              "syntax error: there is no call <%s>", call->request->name);
	return caller_may(call, operation->permission, error) &&
	       commands_check_request(call->session->server->commands, (xmlNode *)call->request,
	                              error) &&
	       operation->run(call, error);
}

void dispatch(struct call *call)
{
	g_auto(commit_status_t) status = committer_status(call->session->server->committer);
	g_autoptr(GError) error = NULL;

	call->config = status.plan->config;
	call->network = status.plan->network;
	bool succeeded = run(call, &error);
	reply_close_to(call->reply, 1);
	if (!succeeded && !error)
		fail(&error, "the call was interrupted");
	if (!succeeded)
		reply_failure(call->reply, error);
	else if (reply_is_empty(call->reply))
		reply_flag(call->reply, "ok");
}
