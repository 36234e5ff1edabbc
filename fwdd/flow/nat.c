#include "fwdd/flow/nat.h"

#include "fwdd/flow/lifetime.h"
#include "fwdd/flow/nat_addresses.h"
#include "fwdd/flow/nat_mapping.h"
#include "fwdd/forward/steer.h"
#include "fwdd/packet/icmp.h"
#include "fwdd/policy/nat_lookup.h"

#define FIRST_INTERFACE_PORT 1024
#define INTERFACE_PORTS 62464
/* Coprime to the range, and long enough to get clear of a run of taken ports. */
#define INTERFACE_STRIDE 7919
/* Bounds on the search, so that a flood against a full pool stays cheap. */
#define PORT_TRIES 128   /* for each worker */
#define HOMEWARD_TRIES 4 /* the same */
#define POOL_PORTS_SEARCHED (1 << 19)
#define POOL_ADDRESSES_SEARCHED 256

/* A denied flow gives way to a permitted one. */
static bool is_free(struct worker *worker, const struct flow_key *key)
{
	uint64_t hash = flow_hash(&worker->secret, key);
	struct wing *wing = sessions_find(&worker->sessions, key, hash);
	unsigned owner;

	if (wing && !(wing_session(wing)->flags & SESSION_DENIED))
		return false;
	if (wing)
		session_close(worker, wing_session(wing), CLOSE_POLICY);
	return !may_be_claimed(worker) || !claim_find(&worker->pipeline->claims, hash, &owner);
}

static bool steers_home(const struct worker *worker, const struct flow_key *key)
{
	return owner_of(worker, key) == worker->index;
}

static bool has_port_to_translate(const struct flow_key *reply)
{
	return key_has_ports(reply) ||
	       (key_is_icmp(reply) &&
	        icmp_meaning(reply->family, key_port(reply, SOURCE) >> 8).role == ICMP_ROLE_QUERY);
}

/* Nobody outside can tell which port a flow will get (RFC 6056). */
static uint32_t random_start(const struct worker *worker, const struct decision *decision)
{
	return hash_finish(flow_hash(&worker->secret, &decision->key) +
	                   worker->counters.sessions_created);
}

static bool choose_shared_port(struct worker *worker, const struct decision *decision,
                               struct flow_key *key)
{
	uint32_t start = random_start(worker, decision) % INTERFACE_PORTS;

	if (!has_port_to_translate(key))
		return is_free(worker, key);
	for (unsigned i = 0; i < PORT_TRIES * worker->options.workers; i++) {
		key->ports[DESTINATION] = htons(FIRST_INTERFACE_PORT +
		                                (start + i * INTERFACE_STRIDE) % INTERFACE_PORTS);
		if (steers_home(worker, key) && is_free(worker, key))
			return true;
	}
	return false;
}

static bool choose_interface(struct worker *worker, const struct decision *decision,
                             struct flow_key *key)
{
	const struct ip_prefix *address =
		unit_primary_address(decision->query.to.unit, key->family);

	if (!address)
		return false;
	key_set_address(key, DESTINATION, address->bytes);
	return choose_shared_port(worker, decision, key);
}

/* Linux does not know which of its ports NAT has given out, so its flow may have to move. */
static bool keep_key(struct worker *worker, const struct decision *decision, struct flow_key *key)
{
	return is_free(worker, key) ||
	       (decision->from_host && choose_shared_port(worker, decision, key));
}

static struct nat_address *address_of(const struct worker *worker, const struct flow_key *reply)
{
	return nat_address(worker->pipeline->nat_addresses, key_number(reply, DESTINATION));
}

static bool take_port_between(struct worker *worker, struct flow_key *key, unsigned first,
                              unsigned last, bool homeward)
{
	struct nat_address *address = address_of(worker, key);
	unsigned tries = (homeward ? HOMEWARD_TRIES : PORT_TRIES) * worker->options.workers;

	for (; tries-- && (first = nat_port_next_free(address, key->protocol, first, last)) <= last;
	     first++) {
		key->ports[DESTINATION] = htons(first);
		if ((!homeward || steers_home(worker, key)) && is_free(worker, key) &&
		    nat_port_take(address, key->protocol, first))
			return true;
	}
	return false;
}

static bool take_port(struct worker *worker, struct port_range ports, uint32_t random,
                      struct flow_key *key)
{
	unsigned start = ports.first + random % (ports.last - ports.first + 1U);

	return take_port_between(worker, key, start, ports.last, true) ||
	       take_port_between(worker, key, ports.first, ports.last, false);
}

static uint64_t host_hash(const struct worker *worker, const struct decision *decision)
{
	const struct flow_key *key = &decision->key;

	return hash_finish(address_hash(&worker->secret, key->family, key_address(key, SOURCE)) +
	                   decision->query.from.instance->id);
}

static void set_pool_address(struct flow_key *key, const struct nat_pool *pool, uint64_t index)
{
	key_set_number(key, DESTINATION, nat_pool_address(pool, index % pool->address_count));
}

static bool share_address(struct worker *worker, const struct decision *decision,
                          struct reply_key *reply)
{
	const struct nat_pool *pool = decision->source_nat->pool;
	uint32_t host = host_hash(worker, decision), random = random_start(worker, decision);
	uint32_t tries = POOL_PORTS_SEARCHED / MAX(pool->ports.last - pool->ports.first + 1, 1024);
	bool ported = has_port_to_translate(&reply->key);

	reply->holdings = ported ? SESSION_HOLDS_PORT : 0;
	tries = pool->paired ? 1 : MIN(tries, pool->address_count);
	/* A host keeps to one address for as long as that has ports. */
	for (uint64_t i = 0; i < tries; i++) {
		set_pool_address(&reply->key, pool, host + i);
		if (ported ? take_port(worker, pool->ports, random, &reply->key)
		           : is_free(worker, &reply->key))
			return true;
	}
	return false;
}

static bool borrow_address(struct worker *worker, const struct decision *decision,
                           struct reply_key *reply)
{
	const struct nat_pool *pool = decision->source_nat->pool;
	uint64_t host = host_hash(worker, decision);
	unsigned tries = MIN(pool->address_count, POOL_ADDRESSES_SEARCHED);

	reply->holdings = SESSION_HOLDS_ADDRESS;
	/* The first round looks only for an address that the host has already. */
	for (unsigned i = 0; i < 2 * tries; i++) {
		set_pool_address(&reply->key, pool, (host >> 32) + i % tries);

		struct nat_address *address = address_of(worker, &reply->key);
		if ((i >= tries || nat_address_is_lent_to(address, host)) &&
		    is_free(worker, &reply->key) && nat_address_borrow(address, host))
			return true;
	}
	return false;
}

static enum nat_action action_of(const struct decision *decision)
{
	return decision->source_nat ? decision->source_nat->action : NAT_OFF;
}

/* The reply key but for what must be allocated. */
static struct flow_key mapped_reply(const struct decision *decision)
{
	struct flow_key leaving = decision->key;

	if (action_of(decision) == NAT_STATIC)
		map_source(decision->source_nat->mapping, &leaving);
	return key_reversed_in(&leaving, decision->query.to.instance->id);
}

enum drop_reason choose_reply_key(struct worker *worker, const struct decision *decision,
                                  struct reply_key *reply)
{
	bool chosen;

	*reply = (struct reply_key){.key = mapped_reply(decision)};
	if (action_of(decision) == NAT_INTERFACE)
		chosen = choose_interface(worker, decision, &reply->key);
	else if (action_of(decision) != NAT_POOL)
		return keep_key(worker, decision, &reply->key) ? DROP_NONE : DROP_SESSION_CLASH;
	else if (decision->source_nat->pool->keep_port)
		chosen = borrow_address(worker, decision, reply);
	else
		chosen = share_address(worker, decision, reply);
	return chosen ? DROP_NONE : DROP_NAT_EXHAUSTED;
}

void release_reply_key(struct worker *worker, const struct flow_key *key, uint8_t holdings)
{
	if (holdings & SESSION_HOLDS_PORT)
		nat_port_return(address_of(worker, key), key->protocol, key_port(key, DESTINATION));
	if (holdings & SESSION_HOLDS_ADDRESS)
		nat_address_return(address_of(worker, key));
}

static bool unit_has_address(const struct unit *unit, int family, const uint8_t *bytes)
{
	list_foreach(address, unit->addresses) {
		if (address->family == family &&
		    memcmp(address->bytes, bytes, ip_size(family)) == 0)
			return true;
	}
	return false;
}

bool reply_key_stands(const struct decision *decision, const struct flow_key *key)
{
	struct flow_key expected = mapped_reply(decision);
	const uint8_t *address = key_address(key, DESTINATION);
	enum nat_action action = action_of(decision);

	if (action == NAT_INTERFACE &&
	    !unit_has_address(decision->query.to.unit, key->family, address))
		return false;
	if (action == NAT_POOL &&
	    !nat_pool_holds(decision->source_nat->pool, key->family, key_number(key, DESTINATION)))
		return false;
	if (action == NAT_INTERFACE || action == NAT_POOL)
		key_set_address(&expected, DESTINATION, address);
	if (action == NAT_INTERFACE || action == NAT_POOL || decision->from_host)
		expected.ports[DESTINATION] = key->ports[DESTINATION];
	return key_equal(&expected, key);
}
