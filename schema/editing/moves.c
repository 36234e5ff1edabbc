#include "schema/editing/moves.h"

/* The last entry of a run whose old positions rise. */
struct link {
	const struct node *entry;
	unsigned old_position;
	const struct link *earlier;
};

static GHashTable *positions_in(const struct series *series)
{
	GHashTable *positions = g_hash_table_new(NULL, NULL);

	for (struct node *entry = series->first; entry; entry = entry->next)
		g_hash_table_insert(positions, entry,
		                    GUINT_TO_POINTER(g_hash_table_size(positions)));
	return positions;
}

/* The longest increasing subsequence: ends[n] is the run of n + 1 entries that ends lowest. */
GHashTable *entries_in_place(const struct series *before, const struct series *after,
                             bool (*kept)(const struct node *old, const struct node *new))
{
	g_autoptr(GHashTable) positions = positions_in(before);
	g_autofree struct link *links = g_new(struct link, after->length);
	g_autofree const struct link **ends = g_new(const struct link *, after->length);
	GHashTable *in_place = g_hash_table_new(NULL, NULL);
	unsigned used = 0, longest = 0;

	for (const struct node *entry = after->first; entry; entry = entry->next) {
		const struct node *old = node_find_like(before->first->parent, entry);
		if (!old || (kept && !kept(old, entry)))
			continue;

		unsigned position = GPOINTER_TO_UINT(g_hash_table_lookup(positions, old));
		unsigned low = 0;
		for (unsigned high = longest; low < high;) {
			unsigned middle = (low + high) / 2;
			if (ends[middle]->old_position < position)
				low = middle + 1;
			else
				high = middle;
		}
		links[used] = (struct link){entry, position, low ? ends[low - 1] : NULL};
		ends[low] = &links[used++];
		longest = MAX(longest, low + 1);
	}
	for (const struct link *link = longest ? ends[longest - 1] : NULL; link;
	     link = link->earlier)
		g_hash_table_add(in_place, (void *)link->entry);
	return in_place;
}
