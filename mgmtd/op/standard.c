#include "mgmtd/op/standard.h"

bool read_datastore(const xmlNode *request, const char *role, unsigned allowed,
                    enum datastore *datastore, GError **error)
{
	const xmlNode *name = xml_child(xml_child(request, role), NULL);

	*datastore = xml_is(name, "candidate") ? STORE_CANDIDATE : STORE_RUNNING;
	if (!name)
		return refuse(error, TAG_MISSING_ELEMENT, role, "<%s> needs a <%s>", request->name,
		              role);
	if ((xml_is(name, "candidate") || xml_is(name, "running")) && allowed & *datastore)
		return true;
	return refuse(error, TAG_INVALID_VALUE, name->name, "the %s of <%s> must be <candidate/>%s",
	              role, request->name, allowed & STORE_RUNNING ? " or <running/>" : "");
}

bool check_options(const xmlNode *request, const char *const *known, GError **error)
{
	xml_foreach(option, request, NULL)
		if (!g_strv_contains(known, (const char *)option->name))
			return refuse(error, TAG_UNKNOWN_ELEMENT, option->name,
			              "<%s> takes no <%s>", request->name, option->name);
	return true;
}

bool reply_outcome(struct reply *reply, const struct report *report)
{
	reply_findings(reply, report);
	if (!report_failed(report))
		reply_flag(reply, "ok");
	return true;
}
