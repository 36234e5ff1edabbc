/* show ospf database and show ospf3 database. */
#include "mgmtd/op/ospf.h"

/* FRR's list of each type in version 2, and its short name in version 3; then Junos's name. */
static const char *const types[][2] = {
	{"routerLinkStates", "Router"},
	{"networkLinkStates", "Network"},
	{"summaryLinkStates", "Summary"},
	{"asbrSummaryLinkStates", "ASBRSum"},
	{"nssaExternalLinkStates", "NSSA"},
	{"asExternalLinkStates", "Extern"},
	{"linkLocalOpaqueLsa", "OpaqLoc"},
	{"areaLocalOpaqueLsa", "OpaqArea"},
	{"asExternalOpaqueLsa", "OpaqAS"},
	{"Rtr", "Router"},
	{"Net", "Network"},
	{"IAP", "InterArPfx"},
	{"IAR", "InterArRtr"},
	{"INP", "IntraArPfx"},
	{"ASE", "Extern"},
	{"Lnk", "Link"},
};

static const char *junos_type(const char *name)
{
	for (unsigned i = 0; i < G_N_ELEMENTS(types); i++)
		if (g_strcmp0(name, types[i][0]) == 0)
			return types[i][1];
	return name;
}

/* `area` is NULL for the advertisements of the whole autonomous system. */
static void write_header(struct reply *reply, const char *element, const char *area)
{
	reply_open(reply, element);
	reply_text(reply, "ospf-area", area);
	reply_close(reply);
}

static void write_advertisement(struct reply *reply, const char *type, const json_t *entry,
                                const char *own_id)
{
	const char *router = json_get_string(entry, "advertisedRouter");

	reply_open(reply, "ospf-database");
	reply_text(reply, "lsa-type", junos_type(type));
	reply_text(reply, "lsa-id", json_get_string(entry, "lsId"));
	if (g_strcmp0(router, own_id) == 0)
		reply_flag(reply, "our-entry");
	reply_text(reply, "advertising-router", router);
	reply_printf(reply, "sequence-number", "0x%s",
	             json_get_string(entry, "sequenceNumber") ?: "");
	reply_uint(reply, "age", json_get_integer(entry, "lsaAge"));
	reply_printf(reply, "checksum", "0x%s", json_get_string(entry, "checksum") ?: "");
	reply_close(reply);
}

static void write_lists(struct reply *reply, json_t *lists, const char *own_id)
{
	json_t *list, *entry;
	const char *type;
	size_t i;

	json_object_foreach(lists, type, list)
		json_array_foreach(list, i, entry)
			write_advertisement(reply, type, entry, own_id);
}

bool show_ospf_database(struct call *call, GError **error)
{
	g_autoptr(json_t) database = ask_ospf(call, 2, "database", error);
	const char *own_id = json_get_string(database, "routerId"), *area;
	json_t *lists;

	if (!database)
		return false;
	reply_open(call->reply, "ospf-database-information");
	json_object_foreach(json_object_get(database, "areas"), area, lists) {
		write_header(call->reply, "ospf-area-header", area);
		write_lists(call->reply, lists, own_id);
	}
	if (json_array_size(json_object_get(database, "asExternalLinkStates")) > 0)
		write_header(call->reply, "ospf-area-header", NULL);
	write_lists(call->reply, database, own_id);
	reply_close(call->reply);
	return true;
}

/* ospf6d gives a row for each prefix or link within an advertisement. */
static bool is_same_advertisement(const json_t *one, const json_t *other)
{
	static const char *const identity[] = {"type", "lsId", "advRouter"};

	for (unsigned i = 0; i < G_N_ELEMENTS(identity); i++)
		if (!json_equal(json_object_get(one, identity[i]),
		                json_object_get(other, identity[i])))
			return false;
	return true;
}

static void write_scope(struct reply *reply, const json_t *scope)
{
	static const struct member members[] = {
		{"lsa-id", "lsId"}, {"advertising-router", "advRouter"}, {"age", "age"}, {0}};
	const json_t *entries = json_object_get(scope, "lsa"), *entry;
	size_t i;

	if (json_array_size(entries) > 0)
		write_header(reply, "ospf3-area-header", json_get_string(scope, "areaId"));
	json_array_foreach(entries, i, entry) {
		if (i > 0 && is_same_advertisement(entry, json_array_get(entries, i - 1)))
			continue;
		reply_open(reply, "ospf3-database");
		reply_text(reply, "lsa-type", junos_type(json_get_string(entry, "type")));
		reply_members(reply, entry, members);
		reply_printf(reply, "sequence-number", "0x%llx", json_get_integer(entry, "seqNum"));
		reply_close(reply);
	}
}

bool show_ospf3_database(struct call *call, GError **error)
{
	g_autoptr(json_t) database = ask_ospf(call, 3, "database", error);
	json_t *scopes, *scope;
	const char *kind;
	size_t i;

	if (!database)
		return false;
	reply_open(call->reply, "ospf3-database-information");
	json_object_foreach(database, kind, scopes)
		json_array_foreach(scopes, i, scope)
			write_scope(call->reply, scope);
	reply_close(call->reply);
	return true;
}
