#include "fwdd/show/policy_row.h"

#include "fwdd/show/words.h"

static void put_address(json_t *row, const struct address *address, bool detail)
{
	put_text(row, "address-name", address->name);
	if (!detail)
		return;
	json_t *prefixes = put_child(row, "prefixes");
	list_foreach(range, address->ranges)
		put_another(prefixes, "address-prefix", range_words(range).text);
	list_foreach(wildcard, address->wildcards)
		put_another(prefixes, "address-prefix", wildcard_words(wildcard).text);
}

static void put_addresses(json_t *row, const char *element, const struct address_match *side,
                          bool detail)
{
	put_flag(row, "excluded", side->excluded);
	list_foreach(address, side->any_of)
		put_address(put_child(row, element), *address, detail);
}

static void put_term(json_t *row, const struct application_term *term)
{
	bool icmp = term->protocol == IPPROTO_ICMP || term->protocol == IPPROTO_ICMPV6;

	put_text(row, "protocol", protocol_words(term->protocol).text);
	put_text(row, "alg-name", alg_name(term->alg) ?: (term->alg_given ? "ignore" : "0"));
	if (term->timeout == TIMEOUT_NEVER)
		put_text(row, "inactivity-timeout", "never");
	else
		put_number(row, "inactivity-timeout", term->timeout);
	put_text(row, icmp ? "icmp-code" : "source-port-range", ports_words(term->source).text);
	put_text(row, icmp ? "icmp-type" : "destination-port-range",
	         ports_words(term->destination).text);
}

static void put_applications(json_t *row, application_list applications, bool detail)
{
	list_foreach(application, applications) {
		json_t *child = put_child(row, "application");

		put_text(child, "application-name", (*application)->name);
		if (detail)
			list_foreach(term, (*application)->terms)
				put_term(put_child(child, "application-term"), term);
	}
}

static void put_zones(json_t *row, const char *element, member_list zones)
{
	if (!zones.count)
		put_another(row, element, "any");
	list_foreach(zone, zones)
		put_another(row, element, ((const struct zone *)*zone)->name);
}

static void put_groups(json_t *row, const char *element, member_list groups)
{
	if (!groups.count)
		put_another(row, element, "any");
	list_foreach(group, groups)
		put_another(row, element, ((const struct vrf_group *)*group)->name);
}

static void put_action(json_t *row, const struct policy *policy)
{
	put_text(row, "action-type", action_word(policy->action));
	if (policy->log_init || policy->log_close) {
		json_t *log = put_child(row, "log");
		put_flag(log, "session-init", policy->log_init);
		put_flag(log, "session-close", policy->log_close);
	}
	put_flag(row, "count", policy->count);
}

static void put_statistics(json_t *row, const struct tally *tally)
{
	put_number(row, "input-bytes-init", tally_sum(tally, POLICY_BYTES_IN));
	put_number(row, "input-bytes-reply", tally_sum(tally, POLICY_BYTES_REPLY));
	put_number(row, "input-packets-init", tally_sum(tally, POLICY_PACKETS_IN));
	put_number(row, "input-packets-reply", tally_sum(tally, POLICY_PACKETS_REPLY));
	put_number(row, "policy-lookups", tally_sum(tally, POLICY_HITS));
}

json_t *policy_row(const struct policy *policy, unsigned sequence, bool detail)
{
	json_t *row = json_object();

	put_text(row, "policy-name", policy->name);
	put_text(row, "policy-state", "enabled");
	put_number(row, "policy-identifier", policy->id);
	put_number(row, "scope-policy-identifier", 0);
	put_number(row, "policy-sequence-number", sequence);
	put_text(row, "policy-description", policy->description);
	if (policy->global) {
		put_zones(put_child(row, "source-zones"), "source-zone-name", policy->from_zones);
		put_zones(put_child(row, "destination-zones"), "destination-zone-name",
		          policy->to_zones);
	}
	put_groups(put_child(row, "source-vrfs"), "source-vrf-name", policy->source_groups);
	put_groups(put_child(row, "destination-vrfs"), "destination-vrf-name",
	           policy->destination_groups);
	put_addresses(put_child(row, "source-addresses"), "source-address", &policy->match.source,
	              detail);
	put_addresses(put_child(row, "destination-addresses"), "destination-address",
	              &policy->match.destination, detail);
	put_applications(put_child(row, "applications"), policy->match.applications, detail);
	put_action(put_child(row, "policy-action"), policy);
	if (detail && policy->count)
		put_statistics(put_child(row, "policy-statistics-information"), policy->tally);
	return row;
}

json_t *context_row(const struct policy *policy)
{
	json_t *row = json_object();

	put_flag(row, "global-context", policy->global);
	put_text(row, "source-zone-name", pair_zone_name(policy, policy->from_zones));
	put_text(row, "destination-zone-name", pair_zone_name(policy, policy->to_zones));
	return row;
}
