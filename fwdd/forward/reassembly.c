#include "fwdd/forward/reassembly.h"

#include "fwdd/forward/steer.h"
#include "fwdd/packet/parse.h"
#include "fwdd/screen/screen.h"

#define MAX_DATAGRAMS 256
#define MAX_HELD 1024
/* Enough for the longest datagram at an MTU of 576. */
#define MAX_PIECES 128
#define PATIENCE_MS 2000

struct piece {
	uint32_t offset, end;
	struct rte_mbuf *mbuf;
};

struct datagram {
	struct flow_key key;
	ingress_t ingress;
	enum unit_id tap;
	uint64_t deadline_ms;
	uint32_t received; /* bytes of payload */
	uint32_t total;    /* 0 until the last fragment has come */
	uint8_t least_ttl;
	uint16_t group; /* PACKET_GROUP, if any fragment had it */
	struct packet head;
	unsigned count;                  /* 0 for a free slot */
	struct piece pieces[MAX_PIECES]; /* sorted, and apart */
};

/* The slots are used in turn, so the oldest datagram is always the next to be overwritten. */
struct reassembly {
	unsigned oldest, next; /* both modulo MAX_DATAGRAMS */
	unsigned held;
	uint32_t hashes[MAX_DATAGRAMS];
	struct datagram datagrams[MAX_DATAGRAMS];
};

struct reassembly *reassembly_new(void)
{
	return g_new0(struct reassembly, 1);
}

void reassembly_free(struct reassembly *reassembly)
{
	for (unsigned slot = 0; slot < MAX_DATAGRAMS; slot++) {
		const struct datagram *datagram = &reassembly->datagrams[slot];
		for (unsigned i = 0; i < datagram->count; i++)
			rte_pktmbuf_free(datagram->pieces[i].mbuf);
	}
	g_free(reassembly);
}

void key_by_datagram(struct packet *fragment)
{
	store32(fragment->key.ports, parse_fragment(fragment).id);
}

/* Only the first IPv6 fragment knows the protocol, so it takes no part in matching them. */
static struct flow_key datagram_key(const struct packet *fragment)
{
	struct flow_key key = fragment->key;

	if (key.family == AF_INET6)
		key.protocol = IPPROTO_FRAGMENT;
	return key;
}

static void drop_piece(struct worker *worker, const struct datagram *datagram,
                       const struct piece *piece, enum drop_reason reason)
{
	struct packet later = {
		.key = datagram->key,
		.mbuf = piece->mbuf,
		.ip = rte_pktmbuf_mtod(piece->mbuf, uint8_t *),
		.length = piece->mbuf->data_len,
		.ingress = datagram->ingress,
	};

	drop_packet(worker, piece->offset ? &later : &datagram->head, reason);
}

static void abandon(struct worker *worker, struct datagram *datagram, enum drop_reason reason)
{
	for (unsigned i = 0; i < datagram->count; i++)
		drop_piece(worker, datagram, &datagram->pieces[i], reason);
	worker->reassembly->held -= datagram->count;
	datagram->count = 0;
}

static struct datagram *oldest(struct reassembly *reassembly)
{
	return &reassembly->datagrams[reassembly->oldest % MAX_DATAGRAMS];
}

static void abandon_oldest(struct worker *worker, enum drop_reason reason)
{
	abandon(worker, oldest(worker->reassembly), reason);
	worker->reassembly->oldest++;
}

void expire_fragments(struct worker *worker)
{
	struct reassembly *reassembly = worker->reassembly;

	while (reassembly->oldest != reassembly->next &&
	       (!oldest(reassembly)->count || oldest(reassembly)->deadline_ms <= worker->now_ms))
		abandon_oldest(worker, DROP_FRAGMENT_TIMEOUT);
}

static struct datagram *datagram_of(struct worker *worker, const struct packet *fragment)
{
	struct reassembly *reassembly = worker->reassembly;
	struct flow_key key = datagram_key(fragment);
	uint32_t hash = flow_hash(&worker->secret, &key);
	struct datagram *datagram;

	for (unsigned turn = reassembly->next; turn != reassembly->oldest;) {
		unsigned slot = --turn % MAX_DATAGRAMS;
		datagram = &reassembly->datagrams[slot];
		if (reassembly->hashes[slot] == hash && datagram->count &&
		    key_equal(&datagram->key, &key) && datagram->ingress == fragment->ingress &&
		    datagram->tap == fragment->tap)
			return datagram;
	}
	if (reassembly->next - reassembly->oldest == MAX_DATAGRAMS)
		abandon_oldest(worker, DROP_FRAGMENTS_FULL);

	unsigned slot = reassembly->next++ % MAX_DATAGRAMS;
	reassembly->hashes[slot] = hash;
	datagram = &reassembly->datagrams[slot];
	datagram->key = key;
	datagram->ingress = fragment->ingress;
	datagram->tap = fragment->tap;
	datagram->deadline_ms = worker->now_ms + PATIENCE_MS;
	datagram->received = datagram->total = datagram->group = 0;
	datagram->least_ttl = UINT8_MAX;
	return datagram;
}

static bool is_well_formed(const struct fragment_place *place)
{
	return place->end > place->offset && !place->oversized &&
	       (place->last || place->end % 8 == 0);
}

/* Whether the fragment, put at `at`, agrees with those that came before it. */
static bool agrees(const struct datagram *datagram, unsigned at, const struct fragment_place *place)
{
	if (datagram->count == MAX_PIECES || (at && datagram->pieces[at - 1].end > place->offset))
		return false;
	if (at < datagram->count)
		return !place->last && place->end <= datagram->pieces[at].offset;
	return !datagram->total;
}

static void keep(struct datagram *datagram, unsigned at, const struct packet *fragment,
                 const struct fragment_place *place)
{
	struct piece *piece = &datagram->pieces[at];

	memmove(piece + 1, piece, (datagram->count++ - at) * sizeof(*piece));
	*piece = (struct piece){place->offset, place->end, fragment->mbuf};
	datagram->received += place->end - place->offset;
	datagram->least_ttl = RTE_MIN(datagram->least_ttl, fragment->ttl);
	datagram->group |= fragment->flags & PACKET_GROUP;
	if (place->last)
		datagram->total = place->end;
	if (place->offset == 0)
		datagram->head = *fragment;
	else
		mbuf_set_data(fragment->mbuf, fragment->ip, fragment->length);
}

static void send_as_train(struct worker *worker, struct datagram *datagram)
{
	struct packet *head = &datagram->head;

	for (unsigned i = 1; i < datagram->count; i++)
		datagram->pieces[i - 1].mbuf->next = datagram->pieces[i].mbuf;
	worker->reassembly->held -= datagram->count;
	datagram->count = 0;
	head->flags = (head->flags & ~PACKET_FRAGMENT) | PACKET_TRAIN | datagram->group;
	head->ttl = datagram->least_ttl;
	head->train_bytes = datagram->total - datagram->pieces[0].end;

	/* The first fragment must hold the whole transport header, and no error is that long. */
	if (parse_transport(head) != DROP_NONE || head->flags & PACKET_ICMP_ERROR)
		drop_packet(worker, head, DROP_BAD_FRAGMENT);
	else
		hand_off(worker, owner_of(worker, &head->key), head, 1);
}

static enum drop_reason add_piece(struct worker *worker, struct datagram *datagram,
                                  const struct packet *fragment, const struct fragment_place *place)
{
	unsigned at = datagram->count;

	while (at && datagram->pieces[at - 1].offset >= place->offset)
		at--;
	/* The network may repeat a fragment, which is no reason to lose the datagram. */
	if (at < datagram->count && datagram->pieces[at].offset == place->offset &&
	    datagram->pieces[at].end == place->end)
		return DROP_BAD_FRAGMENT;
	if (!agrees(datagram, at, place)) {
		screen_note_overlap(worker, fragment);
		abandon(worker, datagram, DROP_BAD_FRAGMENT);
		return DROP_BAD_FRAGMENT;
	}
	keep(datagram, at, fragment, place);
	worker->reassembly->held++;
	if (datagram->received == datagram->total)
		send_as_train(worker, datagram);
	return DROP_NONE;
}

void reassemble(struct worker *worker, struct packet *fragment)
{
	struct fragment_place place = parse_fragment(fragment);
	enum drop_reason reason = DROP_BAD_FRAGMENT;

	worker->counters.fragments_received++;
	while (worker->reassembly->held >= MAX_HELD)
		abandon_oldest(worker, DROP_FRAGMENTS_FULL);
	if (is_well_formed(&place))
		reason = add_piece(worker, datagram_of(worker, fragment), fragment, &place);
	if (reason != DROP_NONE)
		drop_packet(worker, fragment, reason);
}
