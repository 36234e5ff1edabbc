/* Seeded configurations, drawn from the whole schema and from beyond it. */
#include "schema/complete.h"
#include "schema/diff.h"
#include "schema/effective.h"
#include "schema/merge.h"
#include "schema/model/node.h"
#include "tests/unit/schema/helpers.h"

static unsigned seeds(void)
{
	return g_getenv("SAVIN_STRESS") ? 5000 : 120;
}

static struct tree *random_tree(const struct tree *base, GRand *random, unsigned edits)
{
	struct tree *tree = base ? tree_copy(base) : tree_new();

	edit_at_random(tree, random, edits);
	return tree;
}

static void forget(struct node *parent, bool comments, unsigned marks)
{
	child_foreach(child, parent) {
		if (comments)
			node_set_comment(child, NULL);
		child->marks &= ~marks;
		forget(child, comments, marks);
	}
}

static void expect_equal(const struct tree *got, const struct tree *wanted, unsigned seed,
                         const char *how)
{
	g_autoptr(report_t) report = report_new();

	ck_assert_msg(tree_equal(got, wanted), "seed %u differs by\n%.1000s\nthrough\n%.2500s",
	              seed, tree_diff(wanted, got, NULL, report), how);
}

static void expect_round_trips(enum syntax syntax)
{
	for (unsigned seed = 0; seed < seeds(); seed++) {
		g_autoptr(GRand) random = g_rand_new_with_seed(seed);
		g_autoptr(tree_t) tree = random_tree(NULL, random, 60);
		g_autofree char *text = print(tree, syntax);
		g_autoptr(tree_t) again = load(text);

		forget(tree->root, syntax == SYNTAX_SET, 0);
		expect_equal(again, tree, seed, text);
	}
}

START_TEST(text_round_trips)
{
	expect_round_trips(SYNTAX_TEXT);
}
END_TEST

START_TEST(set_round_trips_all_but_annotations)
{
	expect_round_trips(SYNTAX_SET);
}
END_TEST

START_TEST(xml_round_trips)
{
	expect_round_trips(SYNTAX_XML);
}
END_TEST

START_TEST(json_round_trips)
{
	expect_round_trips(SYNTAX_JSON);
}
END_TEST

START_TEST(the_difference_from_a_to_b_patches_a_into_b)
{
	for (unsigned seed = 0; seed < seeds(); seed++) {
		g_autoptr(GRand) random = g_rand_new_with_seed(seed);
		g_autoptr(tree_t) common = random_tree(NULL, random, 60);
		g_autoptr(tree_t) a = random_tree(common, random, 10);
		g_autoptr(report_t) report = report_new();

		forget(a->root, false, MARK_PROTECTED);

		g_autoptr(tree_t) b = random_tree(common, random, 25);
		g_autofree char *patch = tree_diff(a, b, NULL, report);
		g_autoptr(tree_t) patched = load_into(a, LOAD_PATCH, NULL, patch);
		expect_equal(patched, b, seed, patch);
		ck_assert(tree_equal(a, b) == !*patch);
	}
}
END_TEST

START_TEST(a_merge_with_one_side_unchanged_gives_the_other)
{
	for (unsigned seed = 0; seed < seeds(); seed++) {
		g_autoptr(GRand) random = g_rand_new_with_seed(seed);
		g_autoptr(tree_t) base = random_tree(NULL, random, 50);
		g_autoptr(tree_t) changed = random_tree(base, random, 25);
		g_autoptr(report_t) report = report_new();
		g_autoptr(tree_t) mine = tree_merge(base, changed, base, report);
		g_autoptr(tree_t) theirs = tree_merge(base, base, changed, report);

		ck_assert_msg(mine && theirs, "seed %u: %s", seed, report_errors_text(report));
		expect_equal(mine, changed, seed, "mine");
		expect_equal(theirs, changed, seed, "theirs");
	}
}
END_TEST

START_TEST(what_validation_leaves_has_no_errors)
{
	for (unsigned seed = 0; seed < seeds(); seed++) {
		g_autoptr(GRand) random = g_rand_new_with_seed(seed);
		g_autoptr(tree_t) tree = random_tree(NULL, random, 60);
		g_autoptr(report_t) first = report_new(), second = report_new();
		g_autoptr(tree_t) effective = tree_effective(tree, first);
		g_autoptr(tree_t) again = tree_effective(effective, second);

		ck_assert_msg(!report_failed(second), "seed %u: %s", seed,
		              report_errors_text(second));
	}
}
END_TEST

static void damage(GString *text, GRand *random)
{
	static const char *const splinters[] = {
		"{",
		"}",
		";",
		"[",
		"]",
		"\"",
		"\n",
		"/*",
		"<",
		">",
		" delete: ",
		" replace: ",
		"\n- ",
		"\n+ ",
		"\n! ",
		"\n[edit]\n",
		" delete=\"delete\"",
		"\ntop\n",
		"\nup\n",
		"\nedit ",
	};

	for (int count = g_rand_int_range(random, 1, 4); count && text->len; count--) {
		size_t at = g_rand_int_range(random, 0, text->len);
		if (g_rand_boolean(random))
			g_string_insert(
				text, at,
				splinters[g_rand_int_range(random, 0, G_N_ELEMENTS(splinters))]);
		else
			g_string_erase(text, at,
			               g_rand_int_range(random, 0, MIN(30, text->len - at) + 1));
	}
}

static void expect_loaded_or_explained(const struct tree *base, const char *text, GRand *random)
{
	for (unsigned i = 0; i < 4; i++) {
		g_autoptr(GString) damaged = g_string_new(text);
		g_autoptr(report_t) report = report_new();

		damage(damaged, random);

		g_autoptr(tree_t) tree = tree_load(base, damaged->str, damaged->len, NULL, report);
		ck_assert(!tree == report_failed(report));
		g_string_truncate(damaged, g_rand_int_range(random, 0, 100));
		g_ptr_array_unref(complete_line(base, NULL, damaged->str));
	}
}

START_TEST(damaged_text_is_loaded_or_refused_with_a_reason)
{
	for (unsigned seed = 0; seed < seeds(); seed++) {
		g_autoptr(GRand) random = g_rand_new_with_seed(seed);
		g_autoptr(tree_t) base = random_tree(NULL, random, 25);
		g_autoptr(tree_t) tree = random_tree(base, random, 15);
		g_autoptr(report_t) report = report_new();
		g_autofree char *patch = tree_diff(base, tree, NULL, report);

		expect_loaded_or_explained(base, patch, random);
		for (enum syntax syntax = SYNTAX_TEXT; syntax <= SYNTAX_JSON; syntax++) {
			g_autofree char *text = print(tree, syntax);
			expect_loaded_or_explained(base, text, random);
		}
	}
}
END_TEST

int main(void)
{
	return RUN_TESTS("properties", text_round_trips, set_round_trips_all_but_annotations,
	                 xml_round_trips, json_round_trips,
	                 the_difference_from_a_to_b_patches_a_into_b,
	                 a_merge_with_one_side_unchanged_gives_the_other,
	                 what_validation_leaves_has_no_errors,
	                 damaged_text_is_loaded_or_refused_with_a_reason);
}
