#include "schema/model/general.h"
#include "schema/model/subtree.h"
#include "schema/model/words.h"
#include "schema/syntax/curly.h"
#include "schema/syntax/markup.h"
#include "schema/syntax/script.h"
#include "schema/type.h"

#define WHITE_SPACE " \t\r\n"

struct walk {
	struct reader *reader;
	unsigned line_offset;
	bool passing; /* elements only lead the way to one that has an `operation` */
};

/* What an element said about the nodes that it names, beside making them. */
struct operation {
	struct tags tags;
	const char *insert; /* first, before or after; or NULL */
};

static void read_children(const struct walk *walk, const xmlNode *parent,
                          const struct cursor *level);

static void point_at(const struct walk *walk, const xmlNode *element, const char *word)
{
	long line = xmlGetLineNo(element);

	walk->reader->token = (struct token){
		.kind = TOKEN_WORD,
		.text = word,
		.line = line > 0 ? line + walk->line_offset : 0,
		.column = -1,
	};
}

static bool is_comment(const xmlNode *element)
{
	return xml_is(element, COMMENT_ELEMENT) ||
	       (xml_is(element, "comment") && element->ns &&
	        !g_strcmp0((char *)element->ns->prefix, "junos"));
}

static const char *content_of(const struct walk *walk, const xmlNode *element)
{
	xmlChar *content = xmlNodeGetContent(element);
	g_autoptr(GString) text = g_string_new((const char *)content);

	xmlFree(content);
	g_string_replace(text, "\r", "", 0);
	return g_string_chunk_insert(walk->reader->strings, text->str);
}

/* Hand-written XML may put a value on a line of its own. */
static bool keeps_white_space(const struct type *type, const char *word)
{
	return type && (type == type_named("text") || type == type_named("secret") ||
	                (type == type_named("name") && !strchr(word, '\n')));
}

static bool has_text(const struct walk *walk, const xmlNode *element)
{
	const char *text = xml_child(element, NULL) ? "" : content_of(walk, element);

	return text[strspn(text, WHITE_SPACE)];
}

/* `own` is whether the element is the statement's, rather than one inside it like <exact/>. */
static bool take_value(const struct walk *walk, const xmlNode *element, struct cursor *cursor,
                       bool own)
{
	const struct argument *argument = &cursor->pending->arguments[cursor->key_count];
	const char *name = (const char *)element->name;
	char *word = (char *)content_of(walk, element);

	if (!keeps_white_space(argument->type, word))
		g_strstrip(word);
	point_at(walk, element, !own && !*word && argument_word(argument, name) ? name : word);
	if (first_unreadable(word, strlen(word)))
		return reader_fail(walk->reader, cursor->node, "this holds a control character");
	return cursor_take_value(cursor, walk->reader);
}

/* The child that holds a key of the entry, or a value that has statements beside it. Where
 * Junos has its own name for that child, it is still in the key's place, and is no statement. */
static const xmlNode *key_element(const xmlNode *element, const struct statement *statement,
                                  unsigned key)
{
	const xmlNode *child = xml_child(element, statement->kind == STATEMENT_LIST
	                                                  ? statement->arguments[key].element
	                                                  : "name");

	if (child || statement->general)
		return child;
	for (child = xml_child(element, NULL); key; key--)
		child = xml_next(child, NULL);
	return child && !statement_with_element(statement, (const char *)child->name) &&
	                       !xml_child(child, NULL)
	               ? child
	               : NULL;
}

/* Leaves the cursor waiting if the element has no keys, as it may when it deletes. */
static bool read_arguments(const struct walk *walk, const xmlNode *element, struct cursor *cursor,
                           bool deleting)
{
	const struct statement *statement = cursor->pending;

	if (statement->kind != STATEMENT_LIST && !xml_child(element, NULL))
		return (deleting && !has_text(walk, element)) ||
		       take_value(walk, element, cursor, true);
	if (statement->argument_count == 1 && has_text(walk, element))
		return take_value(walk, element, cursor, true);
	for (unsigned i = 0; i < statement->argument_count; i++) {
		const xmlNode *key = key_element(element, statement, i);
		if (!key)
			return deleting ||
			       reader_fail(walk->reader, cursor->node, "the element lacks <%s>",
			                   statement->arguments[i].element);
		if (!take_value(walk, key, cursor, false))
			return false;
	}
	return true;
}

/* The word after a keyword that the schema does not describe. */
static bool read_general_word(const struct walk *walk, const xmlNode *element,
                              struct cursor *cursor)
{
	const xmlNode *word = has_text(walk, element) ? element : xml_child(element, "name");

	return !word || (cursor_enter(cursor, walk->reader, schema_word()) &&
	                 take_value(walk, word, cursor, true));
}

/* A configuration is stored as text, so a word must go where that syntax would put it. */
static bool take_unknown(const struct walk *walk, const xmlNode *element, const char *word,
                         struct cursor *cursor)
{
	point_at(walk, element, word);
	if (first_unreadable(word, strlen(word)))
		return reader_fail(walk->reader, cursor->node, "this holds a control character");
	return cursor_take_unknown(cursor, walk->reader) &&
	       (!cursor->pending || cursor_finish(cursor, walk->reader));
}

static bool read_unknown(const struct walk *walk, const xmlNode *element, struct cursor *cursor)
{
	const char *name = (const char *)element->name;
	bool untyped = xml_is(element, schema_word()->element) ||
	               vocabulary_usage(general_keyword(cursor->node), name) & USAGE_UNTYPED;
	const xmlNode *word = has_text(walk, element) ? element : xml_child(element, "name");

	if (!(untyped && word) && !take_unknown(walk, element, name, cursor))
		return false;
	if (word && !cursor->node->statement->general)
		return take_unknown(walk, word, content_of(walk, word), cursor);
	return read_general_word(walk, element, cursor);
}

static bool read_words(const struct walk *walk, const xmlNode *element, const char *text,
                       struct cursor *cursor)
{
	point_at(walk, element, text);
	if (first_unreadable(text, strlen(text)))
		return reader_fail(walk->reader, cursor->node, "this holds a control character");

	g_autofree char *one_line = g_strdelimit(g_strdup(text), "\n", ' ');
	struct reader words = *walk->reader;
	words.rest = words.line_start = one_line;
	words.line = words.token.line;
	reader_advance(&words);
	return cursor_read(cursor, &words, NULL) && cursor_finish(cursor, &words) &&
	       (reader_at(&words, TOKEN_END) || reader_expected(&words, cursor->node, "a word"));
}

/* Moves the cursor to what the element's attributes are about. */
static bool read_head(const struct walk *walk, const xmlNode *element, struct cursor *cursor,
                      bool deleting)
{
	const char *name = (const char *)element->name;
	const struct statement *statement = statement_with_element(cursor->node->statement, name);

	point_at(walk, element, name);
	if (!statement)
		return read_unknown(walk, element, cursor);
	if (!cursor_enter(cursor, walk->reader, statement))
		return false;
	if (cursor->pending)
		return read_arguments(walk, element, cursor, deleting);
	if (statement->general)
		return read_general_word(walk, element, cursor);
	if (!has_text(walk, element))
		return true;

	/* People write <autonomous-system>65000</autonomous-system>, as they would type it. */
	return read_words(walk, element, content_of(walk, element), cursor);
}

static struct operation read_operation(const struct walk *walk, const xmlNode *element,
                                       const char *comment)
{
	struct operation operation = {.tags.comment = comment,
	                              .insert = xml_attribute(element, "insert")};
	const char *standard = xml_attribute(element, "operation");

	for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
		if (g_strcmp0(xml_attribute(element, (const char *)attribute->name), "false"))
			tags_add(&operation.tags, (const char *)attribute->name);
	operation.tags.replace &= walk->reader->replacing;
	if (standard)
		tags_add(&operation.tags, g_str_equal(standard, "remove") ? "delete" : standard);
	return operation;
}

static void insert_entry(const struct walk *walk, const xmlNode *element, struct node *entry,
                         const char *where)
{
	const char *keys[MAX_KEYS] = {xml_attribute(element, "name")};
	struct node *anchor = keys[0] ? node_find(entry->parent, entry->statement, keys) : NULL;

	point_at(walk, element, keys[0] ?: where);
	if (!entry->series->entered)
		reader_fail(walk->reader, entry->parent, "this list is always sorted");
	else if (g_str_equal(where, "first"))
		node_move_after(entry, NULL);
	else if (!anchor)
		reader_fail(walk->reader, entry->parent, "there is no such entry to insert beside");
	else
		node_move_after(entry, g_str_equal(where, "before") ? anchor->previous : anchor);
}

static void read_deletion(const struct walk *walk, const xmlNode *element,
                          const struct cursor *level)
{
	g_auto(place_t) place = place_at(level);

	if (read_head(walk, element, &place.cursor, true))
		place_remove(&place, node_root(level->node), walk->reader);
}

static void read_change(const struct walk *walk, const xmlNode *element, const struct cursor *level,
                        const char *comment)
{
	struct operation operation = read_operation(walk, element, comment);
	struct cursor cursor = cursor_inside(*level);

	if (operation.tags.delete) {
		read_deletion(walk, element, level);
		return;
	}
	if (xml_attribute(element, "rename")) {
		point_at(walk, element, "rename");
		reader_fail(walk->reader, level->node, "use the rename command in set syntax");
		return;
	}
	if (!read_head(walk, element, &cursor, false) ||
	    (has_text(walk, element) && !cursor_finish(&cursor, walk->reader)))
		return;

	struct node *subject = cursor.node;
	while (has_text(walk, element) && subject->depth > level->node->depth + 1)
		subject = subject->parent;
	if (operation.tags.replace)
		node_clear(cursor.node);
	tags_apply(&operation.tags, subject);
	if (operation.insert)
		insert_entry(walk, element, cursor.node, operation.insert);
	read_children(walk, element, &cursor);
}

/* Whether the tree has what the element names. False also after an error, which sets `*failed`. */
static bool is_present(const struct walk *walk, const xmlNode *element, const struct cursor *level,
                       bool *failed)
{
	g_auto(place_t) place = place_at(level);

	*failed = !read_head(walk, element, &place.cursor, true);
	if (*failed)
		return false;
	point_at(walk, element, (const char *)element->name);

	const struct statement *named =
		statement_with_element(level->node->statement, (const char *)element->name);
	if (named && named->kind == STATEMENT_LEAF)
		return node_series(level->node, named);

	g_autoptr(GPtrArray) found = place_select(&place, node_root(level->node));
	return found->len;
}

static bool holds_operation(const xmlNode *element)
{
	xml_foreach(child, element, NULL)
		if (xml_attribute(child, "operation") || holds_operation(child))
			return true;
	return false;
}

/* A level that was made only on the way to a deletion must not stay. */
static void pass_through(const struct walk *walk, const xmlNode *element,
                         const struct cursor *level)
{
	struct cursor cursor = cursor_inside(*level);
	bool failed, was_present = is_present(walk, element, level, &failed);

	if (failed || !read_head(walk, element, &cursor, false))
		return;
	read_children(walk, element, &cursor);
	for (struct node *node = cursor.node, *parent;
	     !was_present && node != level->node && !node->children; node = parent) {
		parent = node->parent;
		node_free(node);
	}
}

/* Heeds the operations of NETCONF, which say what must or may be there already. */
static void read_element(const struct walk *walk, const xmlNode *element,
                         const struct cursor *level, const char *comment)
{
	static const char *const operations[] = {"merge",  "replace", "create",
	                                         "delete", "remove",  NULL};
	const char *operation = xml_attribute(element, "operation");
	bool failed = false;

	if (walk->passing && !operation) {
		if (holds_operation(element))
			pass_through(walk, element, level);
		return;
	}
	point_at(walk, element, (const char *)element->name);
	if (operation && !g_strv_contains(operations, operation))
		reader_fail(walk->reader, level->node,
		            "the operation must be merge, replace, create, delete or remove");
	else if (!g_strcmp0(operation, "create") && is_present(walk, element, level, &failed))
		reader_fail(walk->reader, level->node, "statement already exists");
	else if (!failed &&
	         (g_strcmp0(operation, "remove") || is_present(walk, element, level, &failed)))
		read_change(&(struct walk){walk->reader, walk->line_offset}, element, level,
		            comment);
}

/* Junos writes syslog's `any notice` as <contents><name>any</name><notice/></contents>. */
static bool wraps_a_keyword(const xmlNode *element, const struct node *level)
{
	const char *name = (const char *)element->name;

	return !statement_with_element(level->statement, name) && xml_child(element, "name") &&
	       statement_child(level->statement, xml_text(element, "name")) &&
	       vocabulary_usage(general_keyword(level), name) & USAGE_UNTYPED;
}

/* It writes `community add c` as <community><add/><community-name>c</community-name></community>.
 */
static bool holds_keyword_then_key(const struct walk *walk, const xmlNode *element,
                                   const struct node *level)
{
	const xmlNode *keyword = xml_child(element, NULL);
	const xmlNode *key = keyword ? xml_next(keyword, NULL) : NULL;
	const struct statement *list =
		key ? statement_with_element(level->statement, (const char *)keyword->name) : NULL;

	return list && list->argument_count && !xml_child(keyword, NULL) &&
	       !has_text(walk, keyword) && has_text(walk, key) && !xml_next(key, NULL) &&
	       !statement_with_element(level->statement, (const char *)key->name);
}

static void read_as_words(const struct walk *walk, const xmlNode *element,
                          const struct cursor *level)
{
	g_autoptr(GString) text = g_string_new(NULL);
	struct cursor cursor = cursor_inside(*level);

	xml_foreach(child, element, NULL)
		append_word(text, has_text(walk, child) ? content_of(walk, child)
		                                        : (const char *)child->name);
	read_words(walk, element, text->str, &cursor);
}

static void read_children(const struct walk *walk, const xmlNode *parent,
                          const struct cursor *level)
{
	const struct statement *statement = level->node->statement;
	const xmlNode *keys[MAX_KEYS] = {0};
	const char *comment = NULL;

	if (holds_keyword_then_key(walk, parent, level->node)) {
		read_as_words(walk, parent, level);
		return;
	}
	for (unsigned i = 0; i < statement->argument_count; i++)
		keys[i] = key_element(parent, statement, i);
	xml_foreach(child, parent, NULL) {
		if (reader_gave_up(walk->reader))
			return;
		if (is_comment(child))
			comment = content_of(walk, child);
		else if (xml_is(child, "undocumented"))
			read_children(walk, child, level);
		else if (wraps_a_keyword(child, level->node) && !walk->passing)
			read_as_words(walk, child, level);
		else if (child != keys[0] && child != keys[1] && child != keys[2])
			read_element(walk, child, level, g_steal_pointer(&comment));
	}
}

/* <configuration>, or one of its kin that holds text, within whatever wraps it. */
static const xmlNode *find_configuration(const xmlNode *element)
{
	if (starts_with((const char *)element->name, "configuration") &&
	    !xml_is(element, "configuration-information"))
		return element;
	xml_foreach(child, element, NULL) {
		const xmlNode *found = find_configuration(child);
		if (found)
			return found;
	}
	return NULL;
}

static void read_wrapped(const struct walk *walk, const xmlNode *element, struct node *root,
                         const char *level)
{
	const xmlNode *configuration = find_configuration(element);
	struct cursor cursor = {.node = root, .floor = root};

	if (!configuration) {
		if (cursor_descend(&cursor, level, walk->reader))
			read_element(walk, element, &(struct cursor){.node = cursor.node}, NULL);
	} else if (has_text(walk, configuration)) {
		g_auto(reader_t) text = reader_new(content_of(walk, configuration),
		                                   walk->reader->rigour, walk->reader->report);
		text.replacing = walk->reader->replacing;
		script_read(&text, root, level);
	} else if (!g_strcmp0(xml_attribute(configuration, "operation"), "replace")) {
		node_clear(root);
		read_children(&(struct walk){walk->reader, walk->line_offset}, configuration,
		              &cursor);
	} else {
		read_children(walk, configuration, &cursor);
	}
}

void xml_read_element(struct reader *reader, const xmlNode *element, unsigned line_offset,
                      struct node *root, const char *level)
{
	read_wrapped(&(struct walk){reader, line_offset, reader->tagged_only}, element, root,
	             level);
}
