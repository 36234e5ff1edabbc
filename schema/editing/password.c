#include "schema/password.h"

#include "common/array.h"
#include "common/error.h"
#include "schema/model/subtree.h"

#include <crypt.h>

#define MINIMUM_LENGTH 6
/* SHA-512, which Junos uses too, so that the configuration can move to one. */
#define HASH_METHOD "$6$"

#define ROOT_LEVEL "system root-authentication"
#define USER_LEVEL "system login user authentication"

char *password_hash(const char *password, GError **error)
{
	g_autofree struct crypt_data *work = g_new0(struct crypt_data, 1);
	char salt[CRYPT_GENSALT_OUTPUT_SIZE];

	if (strlen(password) < MINIMUM_LENGTH) {
		fail(error, "minimum password length is %d", MINIMUM_LENGTH);
		return NULL;
	}

	char *hash = g_strdup(crypt_rn(password,
	                               crypt_gensalt_rn(HASH_METHOD, 0, NULL, 0, salt, sizeof salt),
	                               work, sizeof *work));
	if (!hash)
		fail_errno(error, "cannot hash the password");
	return hash;
}

static bool replace_with_hash(struct node *keyword, struct report *report)
{
	const struct node *word = node_first_child(keyword);
	g_autoptr(GError) error = NULL;

	if (!word || word->children || node_next_sibling(word)) {
		report_error(report, keyword, "give one password, in quotes");
		return false;
	}

	g_autofree char *hash = password_hash(node_word(word), &error);
	if (!hash) {
		report_error(report, keyword, "%s", error->message);
		return false;
	}

	struct node *level = keyword->parent;
	struct node *hashed =
		node_add(level, statement_child(level->statement, "encrypted-password"),
	                 (const char *[MAX_KEYS]){hash});
	hashed->line = keyword->line;
	hashed->marks = keyword->marks;
	node_free(keyword);
	return true;
}

bool tree_hash_passwords(struct tree *tree, struct report *report)
{
	const char *const keys[MAX_KEYS] = {"plain-text-password-value"};
	g_autoptr(GPtrArray) levels = node_collect(
		tree->root, ROOT_LEVEL "|" USER_LEVEL "|groups " ROOT_LEVEL "|groups " USER_LEVEL);
	bool hashed = true;

	array_foreach(struct node, level, levels) {
		struct node *keyword = node_find(level, schema_word(), keys);
		hashed &= !keyword || replace_with_hash(keyword, report);
	}
	return hashed;
}
