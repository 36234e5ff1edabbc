#include "fwdd/compile/host_inbound.h"

#include "common/array.h"
#include "fwdd/compile/predefined.h"

static const char *const lists[] = {"system-services", "protocols"};

static const GPtrArray *words_of(const char *list)
{
	g_autofree char *path =
		g_strconcat("security zones security-zone host-inbound-traffic ", list, NULL);
	return schema_words(path)->words;
}

static bool is_one_service(const struct fixed_word *word)
{
	return word->fate == FATE_IMPLEMENTED && !g_str_equal(word->name, "all") &&
	       !g_str_equal(word->name, "any-service");
}

static const struct application *service(struct compiler *compiler, const char *list,
                                         const char *word, const char *definition)
{
	g_autofree char *name = g_strjoin(" ", list, word, NULL);
	return predefined_application(compiler, name, definition);
}

/* Adds what one word of a list stands for. */
static void add_services(struct compiler *compiler, const char *list, const char *name,
                         GPtrArray *services)
{
	const GPtrArray *words = words_of(list);

	if (g_str_equal(name, "any-service"))
		g_ptr_array_add(services, (void *)service(compiler, list, name, "protocol 0"));
	array_foreach(const struct fixed_word, word, words)
		if (is_one_service(word) &&
		    (g_str_equal(name, "all") || g_str_equal(name, word->name)))
			g_ptr_array_add(services,
			                (void *)service(compiler, list, word->name, word->help));
}

static void store(struct compiler *compiler, application_list *list, const GPtrArray *services)
{
	PLAN_RESERVE(compiler->plan, *list, services->len);
	array_foreach(const struct application, application, services)
		PLAN_ADD_LINK(compiler->plan, *list, application);
}

void compile_host_services(struct compiler *compiler)
{
	g_autoptr(GPtrArray) services = g_ptr_array_new();

	for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
		add_services(compiler, lists[i], "all", services);
	store(compiler, &compiler->snapshot->host_services, services);
}

const struct host_inbound *compile_host_inbound(struct compiler *compiler, const struct node *node)
{
	struct host_inbound *inbound = PLAN_NEW(compiler->plan, struct host_inbound);
	g_autoptr(GPtrArray) allowed = g_ptr_array_new();
	g_autoptr(GPtrArray) excepted = g_ptr_array_new();

	for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
		node_foreach(entry, node, lists[i])
			add_services(compiler, lists[i], node_value(entry),
			             node_has(entry, "except") ? excepted : allowed);
	store(compiler, &inbound->allowed, allowed);
	store(compiler, &inbound->excepted, excepted);
	return inbound;
}
