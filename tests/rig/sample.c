#include "tests/rig/sample.h"

#include "tests/rig/sample_layout.h"

#include <check.h>

static int family;
static GPtrArray *kept;

void samples_start(int test_family)
{
	family = test_family;
	kept = g_ptr_array_new_with_free_func(g_free);
}

void samples_end(void)
{
	g_clear_pointer(&kept, g_ptr_array_unref);
}

unsigned samples_mark(void)
{
	return kept->len;
}

void samples_forget_since(unsigned mark)
{
	g_ptr_array_set_size(kept, (int)mark);
}

static void *keep(void *memory)
{
	g_ptr_array_add(kept, memory);
	return memory;
}

const char *kept_printf(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	return keep(text);
}

struct ip_prefix sample_address(const char *text)
{
	struct ip_prefix prefix;

	ck_assert_msg(ip_parse(text, &prefix), "'%s' is no address", text);
	if (family == AF_INET || prefix.family == AF_INET6)
		return prefix;

	struct ip_prefix mapped = {AF_INET6, prefix.length + 96, {0x20, 0x01, 0x0d, 0xb8}};
	memcpy(mapped.bytes + 12, prefix.bytes, 4);
	return prefix.length ? mapped : (struct ip_prefix){AF_INET6};
}

struct sample *sample_of_bytes(const void *ip, unsigned size)
{
	struct sample *sample = keep(g_new0(struct sample, 1));

	sample->ip = keep(ip ? g_memdup2(ip, size) : g_malloc0(size));
	sample->size = size;
	return sample;
}

void mend_ip_header(struct sample *sample)
{
	if (is_inet6(sample)) {
		put16(sample->ip + 4, sample->size - 40);
		return;
	}
	put16(sample->ip + 2, sample->size);
	put16(sample->ip + 10, 0);
	put16(sample->ip + 10, ~ones_sum(sample->ip, header_size_of(sample), 0));
}

/* An IPv6 address with a port is written in brackets. */
static uint16_t put_endpoint(uint8_t *address, const char *text)
{
	g_auto(GStrv) parts = g_strsplit(text + (*text == '['), *text == '[' ? "]:" : ":", 2);
	struct ip_prefix parsed = sample_address(parts[0]);

	memcpy(address, parsed.bytes, ip_size(family));
	return parts[1] ? g_ascii_strtoull(parts[1], NULL, 10) : 0;
}

static void put_tcp(uint8_t *tcp, const struct recipe *recipe, unsigned header_size)
{
	put32(tcp + 4, recipe->seq);
	put32(tcp + 8, recipe->ack);
	tcp[12] = header_size / 4 << 4;
	tcp[13] = recipe->flags;
	put16(tcp + 14, recipe->window ? recipe->window : 8192);
	memset(tcp + 20, TCPOPT_NOP, header_size - 20);
	/* After the scale, the MSS lies at an odd offset. */
	if (recipe->scale)
		memcpy(tcp + 20, (uint8_t[]){TCPOPT_WINDOW, 3, recipe->scale}, 3);
	if (recipe->mss)
		memcpy(tcp + (recipe->scale ? 23 : 20),
		       (uint8_t[]){TCPOPT_MAXSEG, 4, recipe->mss >> 8, recipe->mss & 0xff}, 4);
}

static void put_transport(struct sample *sample, const struct recipe *recipe, unsigned header_size)
{
	uint8_t *transport = payload_of(sample);
	uint16_t source = put_endpoint(address_in(sample, 0), recipe->from);
	uint16_t destination = put_endpoint(address_in(sample, 1), recipe->to);

	if (recipe->protocol == IPPROTO_ICMP) {
		transport[0] = family == AF_INET ? (recipe->reply ? 0 : 8) : 128 + recipe->reply;
		put16(transport + 4, source | destination);
	} else if (recipe->protocol == IPPROTO_TCP || recipe->protocol == IPPROTO_UDP) {
		put16(transport, source);
		put16(transport + 2, destination);
	}
	if (recipe->protocol == IPPROTO_UDP)
		put16(transport + 4, sample->size - header_size_of(sample));
	if (recipe->protocol == IPPROTO_TCP)
		put_tcp(transport, recipe, header_size);
}

static void seal(struct sample *sample)
{
	unsigned at = checksum_place(protocol_of(sample));

	mend_ip_header(sample);
	if (!at)
		return;
	put16(payload_of(sample) + at, 0);

	uint16_t checksum = ~transport_sum(sample);
	put16(payload_of(sample) + at, checksum ? checksum : 0xffff);
}

struct sample *sample_new(struct recipe recipe)
{
	unsigned ip_header = family == AF_INET ? 20 : 40;
	unsigned header = recipe.protocol != IPPROTO_TCP ? 8 : recipe.mss || recipe.scale ? 28 : 20;
	unsigned data = recipe.data ? strlen(recipe.data) : 0;
	struct sample *sample = sample_of_bytes(NULL, MAX(recipe.size, ip_header + header + data));
	uint8_t ttl = recipe.ttl ? recipe.ttl : 64;

	if (family == AF_INET)
		memcpy(sample->ip,
		       (uint8_t[]){0x45, [6] = recipe.dont_fragment << 6, 0, ttl, recipe.protocol},
		       10);
	else
		memcpy(sample->ip,
		       (uint8_t[]){
			       0x60, [6] = recipe.protocol == IPPROTO_ICMP ? 58 : recipe.protocol,
			       ttl},
		       8);
	for (unsigned i = ip_header + header; i < sample->size; i++)
		sample->ip[i] = i - ip_header - header < data ? recipe.data[i - ip_header - header]
		                                              : (char)(i % 251);
	put_transport(sample, &recipe, header);
	seal(sample);
	return sample;
}

struct sample *reply_to(const struct sample *sample)
{
	struct recipe recipe = {destination_of(sample), source_of(sample), protocol_of(sample),
	                        .reply = true};

	if (recipe.protocol == IPPROTO_ICMPV6)
		recipe.protocol = IPPROTO_ICMP;
	if (recipe.protocol == IPPROTO_TCP) {
		recipe.flags = TH_SYN | TH_ACK;
		recipe.ack = get32(payload_of(sample) + 4) + 1;
	}
	return sample_new(recipe);
}

struct sample *time_exceeded(const char *from, const struct sample *quoted)
{
	unsigned headers = header_size_of(quoted) + 8;
	struct sample *error = ping(from, source_of(quoted), .size = headers + quoted->size);

	memset(payload_of(error), 0, 8);
	payload_of(error)[0] = family == AF_INET ? 11 : 3;
	memcpy(error->ip + headers, quoted->ip, quoted->size);
	seal(error);
	return error;
}

struct sample *with_labels(const struct sample *sample, const uint32_t *labels, unsigned count)
{
	struct sample *copy = sample_of_bytes(sample->ip, sample->size);

	memcpy(copy->labels, labels, count * sizeof(*labels));
	copy->label_count = count;
	copy->label_ttl = 64;
	return copy;
}

/* Its IP header, then `extra`, then the bytes of its payload from `offset` up to `end`. */
static struct sample *spliced(const struct sample *sample, const void *extra, unsigned extra_size,
                              unsigned offset, unsigned end)
{
	unsigned header = header_size_of(sample);
	struct sample *copy = sample_of_bytes(NULL, header + extra_size + end - offset);

	memcpy(copy->ip, sample->ip, header);
	memcpy(copy->ip + header, extra, extra_size);
	memcpy(copy->ip + header + extra_size, payload_of(sample) + offset, end - offset);
	return copy;
}

static void link_extension(struct sample *sample, unsigned at, uint8_t type)
{
	uint8_t *link = sample->ip + 6;

	for (unsigned place = 40; place < at; place += (sample->ip[place + 1] + 1) * 8)
		link = sample->ip + place;
	sample->ip[at] = *link;
	*link = type;
}

struct sample *with_header(const struct sample *sample, uint8_t type, const void *bytes,
                           unsigned size)
{
	struct sample *copy =
		spliced(sample, bytes, size, 0, sample->size - header_size_of(sample));

	if (is_inet6(copy))
		link_extension(copy, header_size_of(sample), type);
	else
		copy->ip[0] += size / 4;
	mend_ip_header(copy);
	return copy;
}

struct sample *fragment_of(const struct sample *whole, uint16_t id, unsigned offset, unsigned end)
{
	unsigned header = header_size_of(whole);
	bool more = header + end < whole->size;
	struct sample *fragment = spliced(whole, (uint8_t[8]){0}, is_inet6(whole) ? 8 : 0, offset,
	                                  MIN(end, whole->size - header));

	if (is_inet6(whole)) {
		link_extension(fragment, header, IPPROTO_FRAGMENT);
		put16(fragment->ip + header + 2, offset | more);
		put32(fragment->ip + header + 4, id);
	} else {
		put16(fragment->ip + 4, id);
		put16(fragment->ip + 6, offset / 8 | more << 13);
	}
	mend_ip_header(fragment);
	return fragment;
}

struct sample *reassembled(const GPtrArray *fragments)
{
	const struct sample *first = fragments->pdata[0];
	unsigned header = is_inet6(first) ? 40 : header_size_of(first);
	struct sample *whole = sample_of_bytes(NULL, header + UINT16_MAX);

	memcpy(whole->ip, first->ip, header);
	whole->size = header;
	for (unsigned i = 0; i < fragments->len; i++) {
		const struct sample *piece = fragments->pdata[i];
		unsigned size = piece->size - header_size_of(piece);

		ck_assert_uint_eq(fragment_offset_of(piece), whole->size - header);
		ck_assert_int_eq(has_more_fragments(piece), i + 1 < fragments->len);
		ck_assert_mem_eq(address_in(piece, 0), address_in(first, 0), 2 * ip_size(family));
		describe(piece);
		memcpy(whole->ip + whole->size, payload_of(piece), size);
		whole->size += size;
	}
	if (is_inet6(first))
		whole->ip[6] = protocol_of(first);
	else
		put16(whole->ip + 6, 0);
	mend_ip_header(whole);
	return whole;
}
