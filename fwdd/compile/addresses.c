#include "fwdd/compile/addresses.h"

#include "fwdd/compile/ranges.h"

static const struct node *global_book(const struct compiler *compiler)
{
	return node_entry(compiler->config, "security address-book", "global");
}

static const struct address *reserved_address(const struct compiler *compiler, const char *name)
{
	const struct address *reserved[] = {compiler->any, compiler->any_ipv4, compiler->any_ipv6};

	for (size_t i = 0; i < G_N_ELEMENTS(reserved); i++)
		if (g_str_equal(reserved[i]->name, name))
			return reserved[i];
	return NULL;
}

static void add_wildcard(struct compiler *compiler, const struct node *node, GArray *wildcards)
{
	g_auto(GStrv) parts = g_strsplit(node_value(node), "/", 2);
	struct in_addr address, mask;

	if (g_strv_length(parts) != 2 || !inet_pton(AF_INET, parts[0], &address) ||
	    !inet_pton(AF_INET, parts[1], &mask)) {
		report_error(
			compiler->report, node,
			"'%s' is not an IPv4 address and mask; write it like 10.0.0.1/255.0.0.255",
			node_value(node));
		return;
	}
	struct address_wildcard wildcard = {ntohl(address.s_addr & mask.s_addr),
	                                    ntohl(mask.s_addr)};
	g_array_append_val(wildcards, wildcard);
}

static void read_address(struct compiler *compiler, const struct node *node, GArray *ranges,
                         GArray *wildcards)
{
	const char *prefix = node_string(node, "ip-prefix", NULL);

	if (prefix)
		ranges_add(ranges, range_of_prefix(prefix));
	node_foreach(range, node, "range-address")
		ranges_add(ranges,
		           range_between(compiler, range, node_get(range, "to range-high")));
	node_foreach(wildcard, node, "wildcard-address")
		add_wildcard(compiler, wildcard, wildcards);
}

static const struct address *look_in(struct compiler *compiler, const struct node *book,
                                     const char *name);

static void add_members(struct compiler *compiler, const struct node *book, const struct node *set,
                        const char *list, GArray *ranges, GArray *wildcards)
{
	node_foreach(name, set, list) {
		const struct address *member =
			look_in(compiler, book, node_value(name))
				?: look_in(compiler, global_book(compiler), node_value(name));
		if (!member) {
			report_error(compiler->report, name,
			             "'%s' is not defined; add it to this address book",
			             node_value(name));
			continue;
		}
		g_array_append_vals(ranges, member->ranges.items, member->ranges.count);
		g_array_append_vals(wildcards, member->wildcards.items, member->wildcards.count);
	}
}

static int compare_wildcards(const void *a, const void *b)
{
	return memcmp(a, b, sizeof(struct address_wildcard));
}

/* Sets that share members would otherwise double at each level. */
static void drop_repeats(GArray *wildcards)
{
	unsigned kept = 0;

	g_array_sort(wildcards, compare_wildcards);
	struct address_wildcard *items = (struct address_wildcard *)wildcards->data;
	for (unsigned i = 0; i < wildcards->len; i++)
		if (!kept || compare_wildcards(&items[kept - 1], &items[i]) != 0)
			items[kept++] = items[i];
	g_array_set_size(wildcards, kept);
}

static void read_set(struct compiler *compiler, const struct node *book, const struct node *set,
                     GArray *ranges, GArray *wildcards)
{
	if (!node_has(set, "address") && !node_has(set, "address-set"))
		report_error(compiler->report, set, "'%s' is empty; add an address to it",
		             node_value(set));
	if (!enter_set(compiler, set))
		return;
	add_members(compiler, book, set, "address", ranges, wildcards);
	add_members(compiler, book, set, "address-set", ranges, wildcards);
	leave_set(compiler);
	drop_repeats(wildcards);
}

static const struct address *look_in(struct compiler *compiler, const struct node *book,
                                     const char *name)
{
	const struct node *single = node_entry(book, "address", name);
	const struct node *node = single ?: node_entry(book, "address-set", name);
	const struct address *address = g_hash_table_lookup(compiler->compiled, node);

	if (!node || address)
		return address;

	g_autoptr(GArray) ranges = ranges_new();
	g_autoptr(GArray) wildcards = g_array_new(false, false, sizeof(struct address_wildcard));
	if (single)
		read_address(compiler, node, ranges, wildcards);
	else
		read_set(compiler, book, node, ranges, wildcards);
	address = new_address(compiler, name, ranges, wildcards);
	g_hash_table_insert(compiler->compiled, (void *)node, (void *)address);
	return address;
}

const struct address *find_address(struct compiler *compiler, const struct zone *zone,
                                   const struct node *name)
{
	const struct node *own_book = g_hash_table_lookup(compiler->books, zone);
	const char *text = node_value(name);
	const struct address *address = reserved_address(compiler, text);

	if (address || (address = look_in(compiler, own_book, text)) ||
	    (address = look_in(compiler, global_book(compiler), text)))
		return address;

	if (own_book)
		report_error(compiler->report, name,
		             "'%s' is not defined; add it to the address book of zone %s", text,
		             zone->name);
	else
		report_error(
			compiler->report, name,
			"'%s' is not defined; add it under [edit security address-book global]",
			text);
	return NULL;
}

static void compile_entries(struct compiler *compiler, const struct node *book, const char *list)
{
	node_foreach(entry, book, list) {
		if (reserved_address(compiler, node_value(entry)))
			report_error(compiler->report, entry, "'%s' is a reserved name; rename it",
			             node_value(entry));
		look_in(compiler, book, node_value(entry));
	}
}

static void compile_book(struct compiler *compiler, const struct node *book)
{
	compile_entries(compiler, book, "address");
	compile_entries(compiler, book, "address-set");
	node_foreach(set, book, "address-set")
		if (node_entry(book, "address", node_value(set)))
			report_error(compiler->report, set,
			             "an address is named '%s' too; rename one of them",
			             node_value(set));
}

static void attach(struct compiler *compiler, const struct node *book, const struct node *zone_name)
{
	struct zone *zone = g_hash_table_lookup(compiler->zones, node_value(zone_name));

	if (book == global_book(compiler))
		report_error(
			compiler->report, zone_name,
			"every zone sees the global book already; delete the attach statement");
	else if (zone && !g_hash_table_insert(compiler->books, zone, (void *)book))
		report_error(compiler->report, zone_name,
		             "zone %s has an address book already; keep one of the two",
		             zone->name);
}

static void add_reserved(struct compiler *compiler)
{
	g_autoptr(GArray) both = ranges_new();

	ranges_add(both, ALL_OF_IPV4);
	ranges_add(both, ALL_OF_IPV6);
	compiler->any = new_address(compiler, "any", both, NULL);
	compiler->any_ipv4 = address_of_range(compiler, "any-ipv4", ALL_OF_IPV4);
	compiler->any_ipv6 = address_of_range(compiler, "any-ipv6", ALL_OF_IPV6);
}

void compile_address_books(struct compiler *compiler)
{
	add_reserved(compiler);
	node_foreach(zone, compiler->config, "security zones security-zone") {
		const struct node *book = node_get(zone, "address-book");
		if (!book)
			continue;
		compile_book(compiler, book);
		attach(compiler, book, zone);
	}
	node_foreach(book, compiler->config, "security address-book") {
		compile_book(compiler, book);
		node_foreach(zone, book, "attach zone")
			attach(compiler, book, zone);
	}
}
