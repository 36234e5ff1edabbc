#include "schema/language/declare.h"

#include "common/array.h"
#include "common/xml.h"
#include "schema/language/vocabulary.h"
#include "schema/type.h"

#include <libxml/parser.h>

/* Below the top, statements rank after those that are valid everywhere. */
#define FIRST_INNER_RANK 1000

static const char *const kinds[] = {
	[STATEMENT_CONTAINER] = "container", [STATEMENT_LIST] = "list", [STATEMENT_LEAF] = "leaf",
	[STATEMENT_LEAF_LIST] = "leaf-list", [STATEMENT_FLAG] = "flag",
};

struct builder {
	struct schema *schema;
	GPtrArray *tops;       /* the root element of each file */
	GHashTable *fragments; /* from a name to its <define> */
};

static void declare_children(struct builder *builder, struct statement *parent,
                             const xmlNode *element, const xmlNode *choice);

G_NORETURN static void refuse(const xmlNode *element, const char *problem, const char *name)
{
	g_error("%s:%ld: %s '%s'", element->doc->URL, xmlGetLineNo(element), problem, name);
}

GStrv split_words(const char *text)
{
	g_auto(GStrv) pieces = g_strsplit_set(text, " \t\n", -1);
	g_autoptr(GStrvBuilder) words = g_strv_builder_new();

	for (char **piece = pieces; *piece; piece++)
		if (**piece)
			g_strv_builder_add(words, *piece);
	return g_strv_builder_end(words);
}

static enum fate fate_named(const char *name)
{
	if (!g_strcmp0(name, "inert"))
		return FATE_INERT;
	return g_strcmp0(name, "unsupported") ? FATE_IMPLEMENTED : FATE_UNSUPPORTED;
}

static struct statement *statement_new(enum statement_kind kind, const char *name)
{
	struct statement *statement = g_new0(struct statement, 1);

	statement->kind = kind;
	statement->name = statement->element = name;
	statement->children = g_ptr_array_new();
	return statement;
}

static struct statement *child_named(const struct statement *parent, const char *name)
{
	return parent->children_by_name ? g_hash_table_lookup(parent->children_by_name, name)
	                                : NULL;
}

static struct statement *add_child(struct statement *parent, enum statement_kind kind,
                                   const char *name, enum fate fate)
{
	struct statement *child = statement_new(kind, name);

	child->parent = parent;
	child->fate = MAX(fate, parent->fate);
	if (!parent->children_by_name)
		parent->children_by_name = g_hash_table_new(g_str_hash, g_str_equal);
	g_hash_table_insert(parent->children_by_name, (char *)name, child);
	g_ptr_array_add(parent->children, child);
	return child;
}

static void add_fixed_word(struct argument *argument, const char *name, const char *help,
                           enum fate fate)
{
	struct fixed_word word = {name, help, fate};

	if (!argument_word(argument, name))
		g_ptr_array_add(argument->words, g_memdup2(&word, sizeof word));
}

static void declare_fixed_words(struct builder *builder, struct argument *argument,
                                const xmlNode *parent)
{
	xml_foreach(element, parent, NULL) {
		const char *name = xml_attribute(element, "name");
		g_auto(GStrv) names = split_words(xml_attribute(element, "names") ?: "");

		if (xml_is(element, "value"))
			add_fixed_word(argument, name, xml_attribute(element, "help"),
			               fate_named(xml_attribute(element, "fate")));
		if (xml_is(element, "use"))
			declare_fixed_words(builder, argument,
			                    g_hash_table_lookup(builder->fragments, name));
		for (char **each = names; *each; each++)
			add_fixed_word(argument, g_intern_string(*each), NULL,
			               fate_named((const char *)element->name));
	}
}

static void declare_argument(struct builder *builder, struct statement *statement,
                             const xmlNode *element)
{
	if (statement->argument_count == MAX_KEYS)
		refuse(element, "too many keys in", statement->name);

	struct argument *argument = &statement->arguments[statement->argument_count++];
	const char *type = xml_attribute(element, "type");
	*argument = (struct argument){
		.name = statement->argument_count > 1 ? xml_attribute(element, "name") : NULL,
		.help = xml_attribute(element, "help"),
		.type = type ? type_named(type) : NULL,
		.words = g_ptr_array_new(),
		.ref = xml_attribute(element, "ref"),
		.suggest = xml_attribute(element, "suggest"),
	};
	argument->element = xml_attribute(element, "element") ?: argument->name ?: "name";
	declare_fixed_words(builder, argument, element);
	if (type ? !argument->type : !argument->words->len)
		refuse(element, "no known type and no values in", statement->name);
	if (!argument_set_range(argument, xml_attribute(element, "range")))
		refuse(element, "bad range in", statement->name);
}

static void read_attributes(struct statement *statement, const xmlNode *element)
{
	statement->declaration = element;
	statement->element = xml_attribute(element, "element") ?: statement->name;
	statement->help = xml_attribute(element, "help");
	statement->complete = xml_attribute_is(element, "complete", "true");
	statement->mandatory = xml_attribute_is(element, "mandatory", "true");
	statement->presence = xml_attribute_is(element, "presence", "true");
	statement->oneline = xml_attribute_is(element, "oneline", "true");
	statement->joined = xml_attribute_is(element, "joined", "true");
	statement->block = xml_attribute_is(element, "block", "true");
	statement->secret = xml_attribute_is(element, "secret", "true") ||
	                    xml_attribute_is(element, "type", "secret");
	statement->everywhere = xml_attribute_is(element, "everywhere", "true");
	statement->hidden = xml_attribute_is(element, "keyword", "hidden");
	statement->entered = statement->kind == STATEMENT_LEAF_LIST
	                             ? !xml_attribute_is(element, "order", "sorted")
	                             : xml_attribute_is(element, "order", "entered");
}

static void declare_statement(struct builder *builder, struct statement *parent,
                              enum statement_kind kind, const xmlNode *element,
                              const xmlNode *choice)
{
	const char *name = xml_attribute(element, "name");
	struct statement *earlier = child_named(parent, name);

	if (earlier && !earlier->general)
		refuse(element, "a second declaration of", name);
	if (g_ptr_array_remove(parent->children, earlier)) {
		g_ptr_array_unref(earlier->children);
		g_free(earlier);
	}

	struct statement *statement =
		add_child(parent, kind, name, fate_named(xml_attribute(element, "fate")));
	read_attributes(statement, element);
	statement->choice = choice;
	statement->choice_mandatory = xml_attribute_is(choice, "mandatory", "true");
	if (kind == STATEMENT_LEAF || kind == STATEMENT_LEAF_LIST) {
		declare_argument(builder, statement, element);
		return;
	}
	declare_children(builder, statement, element, NULL);
	if (kind == STATEMENT_LIST && !statement->argument_count)
		refuse(element, "no key in", name);
}

/* A keyword that is only named gives way to a declaration, wherever that stands. */
static void declare_names(struct statement *parent, const xmlNode *element, const xmlNode *choice)
{
	g_auto(GStrv) names = split_words(xml_attribute(element, "names"));

	for (char **name = names; *name; name++) {
		if (child_named(parent, *name))
			continue;
		struct statement *named =
			add_child(parent, STATEMENT_CONTAINER, g_intern_string(*name),
		                  fate_named((const char *)element->name));
		named->general = named->presence = true;
		named->everywhere = xml_attribute_is(element, "everywhere", "true");
		named->choice = choice;
	}
}

static void declare_children(struct builder *builder, struct statement *parent,
                             const xmlNode *element, const xmlNode *choice)
{
	xml_foreach(child, element, NULL) {
		for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
			if (xml_is(child, kinds[kind]))
				declare_statement(builder, parent, kind, child, choice);
		if (xml_is(child, "inert") || xml_is(child, "unsupported"))
			declare_names(parent, child, choice);
		if (xml_is(child, "key"))
			declare_argument(builder, parent, child);
		if (xml_is(child, "choice"))
			declare_children(builder, parent, child, child);
		if (xml_is(child, "use")) {
			const char *name = xml_attribute(child, "name");
			const xmlNode *fragment = g_hash_table_lookup(builder->fragments, name);
			if (!fragment)
				refuse(child, "no fragment", name);
			declare_children(builder, parent, fragment, choice);
		}
	}
}

static struct statement *statement_at(const struct builder *builder, const xmlNode *element)
{
	g_auto(GStrv) names = split_words(xml_attribute(element, "path") ?: "");
	struct statement *statement = builder->schema->root;

	for (char **name = names; statement && *name; name++)
		statement = child_named(statement, *name);
	return statement && !statement->general ? statement : NULL;
}

static GPtrArray *top_elements(const struct builder *builder, const char *name)
{
	GPtrArray *elements = g_ptr_array_new();

	array_foreach(xmlNode, top, builder->tops)
		xml_foreach(element, top, name)
			g_ptr_array_add(elements, element);
	return elements;
}

/* One <under> may declare the place of another, so each turn takes the first that can go. */
static void declare_additions(struct builder *builder)
{
	g_autoptr(GPtrArray) waiting = top_elements(builder, "under");

	while (waiting->len) {
		unsigned next = 0;
		while (!statement_at(builder, waiting->pdata[next]))
			if (++next == waiting->len)
				refuse(waiting->pdata[0], "nothing is declared at",
				       xml_attribute(waiting->pdata[0], "path"));
		const xmlNode *under = g_ptr_array_remove_index(waiting, next);
		declare_children(builder, statement_at(builder, under), under, NULL);
	}
}

static void apply_order(struct statement *parent, const xmlNode *order)
{
	g_auto(GStrv) names = split_words(xml_attribute(order, "names"));
	int placed = 0;

	for (char **name = names; parent && *name; name++) {
		struct statement *child = child_named(parent, *name);
		if (g_ptr_array_remove(parent->children, child))
			g_ptr_array_insert(parent->children, placed++, child);
	}
}

static void assign_ranks(struct statement *parent, unsigned rank)
{
	array_foreach(struct statement, child, parent->children) {
		child->rank = rank++;
		assign_ranks(child, FIRST_INNER_RANK);
	}
}

/* A group holds whatever the top does, except groups. */
static void open_groups(struct statement *root)
{
	struct statement *groups = child_named(root, "groups");

	array_foreach(struct statement, stanza, root->children)
		if (stanza != groups) {
			g_ptr_array_add(groups->children, stanza);
			g_hash_table_insert(groups->children_by_name, (char *)stanza->name, stanza);
		}
}

/* An interface range holds whatever a port does, after its own statements. */
static void open_interface_ranges(struct statement *root)
{
	struct statement *interfaces = child_named(root, "interfaces");
	struct statement *range = interfaces ? child_named(interfaces, "interface-range") : NULL;
	unsigned own = range ? range->children->len : 0;

	if (range)
		array_foreach(struct statement, child,
		              child_named(interfaces, "interface")->children) {
			child->rank += own;
			g_ptr_array_add(range->children, child);
			g_hash_table_insert(range->children_by_name, (char *)child->name, child);
		}
}

static void parse_files(struct builder *builder, const char *const *files)
{
	for (; *files; files += 2) {
		xmlDoc *document =
			xmlReadDoc(BAD_CAST files[1], files[0], NULL, XML_PARSE_NOBLANKS);
		if (!document)
			g_error("%s is not well formed", files[0]);
		g_ptr_array_add(builder->schema->documents, document);
		g_ptr_array_add(builder->tops, xmlDocGetRootElement(document));
		xml_foreach(fragment, xmlDocGetRootElement(document), "define") {
			const char *name = xml_attribute(fragment, "name");
			if (!g_hash_table_insert(builder->fragments, (char *)name, fragment))
				refuse(fragment, "a second fragment", name);
		}
	}
}

static struct schema *schema_new(void)
{
	struct schema *schema = g_new(struct schema, 1);

	*schema = (struct schema){
		.root = statement_new(STATEMENT_CONTAINER, "configuration"),
		.word = statement_new(STATEMENT_WORD, "word"),
		.vocabulary = g_hash_table_new(g_str_hash, g_str_equal),
		.documents = g_ptr_array_new(),
	};
	schema->root->complete = true;
	schema->word->general = true;
	schema->word->rank = UINT_MAX;
	schema->word->argument_count = 1;
	schema->word->arguments[0] = (struct argument){
		.element = "name", .type = type_named("text"), .words = g_ptr_array_new()};
	return schema;
}

struct schema *schema_declare(const char *const *files)
{
	g_autoptr(GPtrArray) tops = g_ptr_array_new();
	g_autoptr(GHashTable) fragments = g_hash_table_new(g_str_hash, g_str_equal);
	struct builder builder = {schema_new(), tops, fragments};
	struct statement *root = builder.schema->root;

	parse_files(&builder, files);
	array_foreach(xmlNode, top, tops)
		declare_children(&builder, root, top, NULL);
	declare_additions(&builder);
	array_foreach(xmlNode, top, tops) {
		xml_foreach(order, top, "order")
			apply_order(statement_at(&builder, order), order);
		xml_foreach(words, top, "words")
			vocabulary_add(builder.schema->vocabulary, xml_attribute(words, "usage"),
			               xml_attribute(words, "names"));
	}
	assign_ranks(root, 0);
	open_groups(root);
	open_interface_ranges(root);
	return builder.schema;
}
