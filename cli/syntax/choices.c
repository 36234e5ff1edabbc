#include "cli/syntax/choices.h"

#include "common/array.h"

static void choice_free(void *pointer)
{
	struct choice *choice = pointer;

	g_free(choice->word);
	g_free(choice->help);
	g_free(choice);
}

GPtrArray *choices_new(void)
{
	return g_ptr_array_new_with_free_func(choice_free);
}

struct choice *choices_add(GPtrArray *choices, enum choice_kind kind, const char *word,
                           const char *help)
{
	struct choice *choice = g_new(struct choice, 1);

	*choice = (struct choice){kind, ' ', g_strdup(word), g_strdup(help ?: "")};
	g_ptr_array_add(choices, choice);
	return choice;
}

static int compare_choices(const void *left, const void *right)
{
	const struct choice *a = *(void *const *)left;
	const struct choice *b = *(void *const *)right;

	if ((a->kind == CHOICE_PLACEHOLDER) != (b->kind == CHOICE_PLACEHOLDER))
		return a->kind == CHOICE_PLACEHOLDER ? -1 : 1;
	return strverscmp(a->word, b->word);
}

void choices_sort(GPtrArray *choices)
{
	g_ptr_array_sort(choices, compare_choices);
}

char *choices_listing(const GPtrArray *choices)
{
	GString *text =
		g_string_new(choices->len ? "Possible completions:\n" : "No valid completions\n");

	array_foreach(const struct choice, choice, choices) {
		g_autofree char *row =
			g_strdup_printf("%c %-20s %s", choice->marker, choice->word, choice->help);

		g_string_append_printf(text, "%s\n", g_strchomp(row));
	}
	return g_string_free_and_steal(text);
}
