#include "fwdd/show/session_row.h"

#include "fwdd/show/words.h"

/* Junos's names for the router itself, as an interface and as a policy. */
#define HOST_INTERFACE ".local..0"
#define HOST_POLICY "self-traffic-policy"

static const char *const cut_reasons[] = {
	[CLOSE_POLICY] = "the policies or zones would no longer permit it",
	[CLOSE_NAT] = "its translation would change",
	[CLOSE_ROUTE] = "its route would be gone, or lead elsewhere",
};

static void put_endpoints(json_t *row, const struct flow_key *key)
{
	put_text(row, "source-address",
	         ip_address_text(key->family, key_address(key, SOURCE)).text);
	put_number(row, "source-port", key_port(key, SOURCE));
	put_text(row, "destination-address",
	         ip_address_text(key->family, key_address(key, DESTINATION)).text);
	put_number(row, "destination-port", key_port(key, DESTINATION));
	put_text(row, "protocol", protocol_words(key->protocol).text);
}

/* A labelled wing arrives on a core unit, so its VRF needs saying. */
static void put_vrf(json_t *row, const struct instance *instance, const struct unit *unit)
{
	if (!instance || !unit || unit->instance == instance)
		return;
	put_text(row, "vrf-name", instance->name);
	put_text(row, "vrf-zone-name", instance->zone ? instance->zone->name : NULL);
	put_text(row, "vrf-group-name", instance->group ? instance->group->name : NULL);
}

static void put_wing(json_t *parent, const char *direction, const struct snapshot *snapshot,
                     const struct wing_report *wing)
{
	const struct unit *unit = wing->from_host ? NULL : snapshot_unit(snapshot, wing->unit);
	const struct instance *instance = snapshot_instance(snapshot, wing->key.instance);
	const struct zone *zone = snapshot_zone(snapshot, wing->zone);
	json_t *row = put_child(parent, "flow-information");

	put_text(row, "direction", direction);
	put_endpoints(row, &wing->key);
	put_text(row, "conn-tag", "0x0");
	put_vrf(row, instance, unit);
	put_text(row, "interface-name", wing->from_host ? HOST_INTERFACE : unit ? unit->name : "-");
	put_text(row, "zone-name", zone ? zone->name : NULL);
	put_text(row, "routing-instance", instance ? instance_word(snapshot, instance) : NULL);
	put_number(row, "pkt-cnt", wing->packets);
	put_number(row, "byte-cnt", wing->bytes);
}

static void put_policy(json_t *row, const struct snapshot *snapshot, enum policy_id id)
{
	const struct policy *policy = snapshot->policies.by_id[id];
	g_autofree char *text = g_strdup_printf("%s/%u",
	                                        policy ? policy->name
	                                        : id   ? "deleted"
	                                               : HOST_POLICY,
	                                        id);

	put_text(row, "policy", text);
}

static void put_timeout(json_t *row, const char *element, uint32_t seconds)
{
	if (seconds == TIMEOUT_NEVER)
		put_text(row, element, "-1");
	else
		put_number(row, element, seconds);
}

static void put_details(json_t *row, const struct snapshot *snapshot,
                        const struct session_report *session)
{
	const struct nat_rule *source = snapshot->nat.rules_by_id[session->source_nat_rule];
	const struct nat_rule *destination =
		snapshot->nat.rules_by_id[session->destination_nat_rule];

	put_text(row, "status", "Normal");
	if (source && source->action != NAT_STATIC)
		put_text(row, "nat-source-pool-name",
		         source->pool ? source->pool->name : "interface");
	put_text(row, "nat-source-rule-name", source ? source->name : NULL);
	put_text(row, "nat-destination-rule-name", destination ? destination->name : NULL);
	put_text(row, "alg-name", session->alg);
	if (session->alg)
		put_text(row, "alg-role", session->related ? "data" : "control");
	put_timeout(row, "configured-timeout", session->max_timeout);
	put_text(row, "tcp-state", session->state);
	put_number(row, "duration", session->age);
}

json_t *session_row(const struct snapshot *snapshot, const struct session_report *session,
                    bool extensive)
{
	json_t *row = json_object();

	put_number(row, "session-identifier", session->id);
	put_policy(row, snapshot, session->policy);
	put_timeout(row, "timeout", session->timeout);
	put_text(row, "sess-state", session->denied ? "Drop" : "Valid");
	if (session->cut_reason < G_N_ELEMENTS(cut_reasons))
		put_text(row, "cut-reason", cut_reasons[session->cut_reason]);
	if (extensive)
		put_details(row, snapshot, session);
	put_wing(row, "In", snapshot, &session->in);
	put_wing(row, "Out", snapshot, &session->out);
	return row;
}
