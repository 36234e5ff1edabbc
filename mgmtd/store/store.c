#include "mgmtd/store/store.h"

#include "common/error.h"
#include "mgmtd/store/database.h"
#include "mgmtd/store/spare.h"

#define HEAD "(SELECT revision FROM head)"
#define DETAILS "time, user, client, log, confirm_minutes"
#define NEWEST_FIRST "FROM revision WHERE id <= " HEAD " ORDER BY id DESC"
#define DROP_DEADLINE "DELETE FROM deadline; DELETE FROM aside WHERE name = '" ASIDE_CONFIRMED "';"
#define MOVE_HEAD                                                                                  \
	"UPDATE head SET revision = (SELECT max(id) FROM revision);"                               \
	"DELETE FROM revision WHERE id < " HEAD " - ?1;"                                           \
	"DELETE FROM aside WHERE name = '" ASIDE_SCHEDULED "';"

struct store {
	sqlite3 *database;
	char *spared; /* the database's path, if copies are kept; or NULL */
};

struct store *store_open(const char *path, GError **error)
{
	struct store store = {database_open(path, error)};

	return store.database ? g_memdup2(&store, sizeof store) : NULL;
}

void store_close(struct store *store)
{
	sqlite3_close(store->database);
	g_free(store->spared);
	g_free(store);
}

void revision_free(struct revision *revision)
{
	g_free((char *)revision->user);
	g_free((char *)revision->client);
	g_free((char *)revision->log);
	g_free((char *)revision->text);
	g_free(revision);
}

static const char *column_text(sqlite3_stmt *row, int column)
{
	return (const char *)sqlite3_column_text(row, column) ?: "";
}

static void read_revision(sqlite3_stmt *row, void *result)
{
	struct revision revision = {
		.time = sqlite3_column_int64(row, 0),
		.user = g_strdup(column_text(row, 1)),
		.client = g_strdup(column_text(row, 2)),
		.log = g_strdup(column_text(row, 3)),
		.confirm_minutes = sqlite3_column_int(row, 4),
		.text = g_strdup(column_text(row, 5)),
	};

	*(struct revision **)result = g_memdup2(&revision, sizeof revision);
}

static void append_revision(sqlite3_stmt *row, void *history)
{
	struct revision *revision;

	read_revision(row, &revision);
	g_ptr_array_add(history, revision);
}

/* A query whose first six parameters are the revision. */
static struct query revision_query(const char *sql, const struct revision *revision)
{
	return (struct query){
		sql,
		{
			{.number = revision->time},
			{revision->user},
			{revision->client},
			{revision->log},
			{.number = revision->confirm_minutes},
			{revision->text},
		},
	};
}

/* Returns true, since the change that it follows is made. */
static bool spare_head(struct store *store)
{
	g_autoptr(revision_t) head = store->spared ? store_rollback(store, 0, NULL) : NULL;

	if (head)
		spare_keep(store->spared, SPARE_GOOD, head->text);
	return true;
}

void store_keep_spares(struct store *store, const char *path)
{
	g_autoptr(revision_t) rescue = NULL;
	struct deadline deadline;

	store->spared = g_strdup(path);
	if (store_deadline(store, &deadline, NULL) && !deadline.seconds)
		spare_head(store);
	if (store_aside(store, ASIDE_RESCUE, &rescue, NULL))
		spare_keep(path, SPARE_RESCUE, rescue ? rescue->text : NULL);
}

bool store_stage(struct store *store, const struct revision *revision, GError **error)
{
	struct query query = revision_query(
		"REPLACE INTO revision VALUES (" HEAD " + 1, ?1, ?2, ?3, ?4, ?5, ?6)", revision);

	return database_run(store->database, &query, error);
}

bool store_promote(struct store *store, unsigned rollbacks, const struct deadline *deadline,
                   GError **error)
{
	static const char final[] = DROP_DEADLINE MOVE_HEAD;
	static const char provisional[] =
		"INSERT OR IGNORE INTO aside SELECT '" ASIDE_CONFIRMED "', " DETAILS ", text"
		"  FROM revision WHERE id = " HEAD ";"
		"DELETE FROM deadline;"
		"INSERT INTO deadline VALUES (?2, ?3, ?4, ?5);" MOVE_HEAD;
	struct query query = {
		deadline->seconds ? provisional : final,
		{
			{.number = rollbacks},
			{.number = deadline->seconds},
			{.number = deadline->end.time},
			{deadline->end.boot_id},
			{.number = deadline->end.uptime},
		},
	};

	return database_run(store->database, &query, error) &&
	       (deadline->seconds || spare_head(store));
}

GPtrArray *store_history(struct store *store, GError **error)
{
	g_autoptr(GPtrArray) history =
		g_ptr_array_new_with_free_func((GDestroyNotify)revision_free);
	struct query query = {"SELECT " DETAILS ", '' " NEWEST_FIRST, .on_row = append_revision,
	                      .context = history};

	return database_run(store->database, &query, error) ? g_steal_pointer(&history) : NULL;
}

struct revision *store_rollback(struct store *store, unsigned number, GError **error)
{
	g_autoptr(revision_t) revision = NULL;
	struct query query = {"SELECT " DETAILS ", text FROM revision WHERE id = " HEAD " - ?1",
	                      {{.number = number}},
	                      read_revision,
	                      &revision};

	if (!database_run(store->database, &query, error))
		return NULL;
	if (!revision)
		fail(error, "there is no rollback %u; 'show system commit' lists them", number);
	return g_steal_pointer(&revision);
}

static void read_deadline(sqlite3_stmt *row, void *result)
{
	struct deadline *deadline = result;

	deadline->seconds = sqlite3_column_int64(row, 0);
	deadline->end.time = sqlite3_column_int64(row, 1);
	g_strlcpy(deadline->end.boot_id, column_text(row, 2), sizeof deadline->end.boot_id);
	deadline->end.uptime = sqlite3_column_int64(row, 3);
}

bool store_deadline(struct store *store, struct deadline *deadline, GError **error)
{
	struct query query = {"SELECT seconds, time, boot_id, uptime FROM deadline",
	                      .on_row = read_deadline, .context = deadline};

	*deadline = (struct deadline){0};
	return database_run(store->database, &query, error);
}

bool store_confirm(struct store *store, GError **error)
{
	return database_run(store->database, &(struct query){DROP_DEADLINE}, error) &&
	       spare_head(store);
}

bool store_aside(struct store *store, const char *name, struct revision **revision, GError **error)
{
	struct query query = {"SELECT " DETAILS ", text FROM aside WHERE name = ?1",
	                      {{name}},
	                      read_revision,
	                      revision};

	*revision = NULL;
	return database_run(store->database, &query, error);
}

bool store_set_aside(struct store *store, const char *name, const struct revision *revision,
                     GError **error)
{
	struct query query = {"DELETE FROM aside WHERE name = ?7"};

	if (revision)
		query = revision_query("REPLACE INTO aside VALUES (?7, ?1, ?2, ?3, ?4, ?5, ?6)",
		                       revision);
	query.parameters[6].text = name;
	if (!database_run(store->database, &query, error))
		return false;
	if (store->spared && g_str_equal(name, ASIDE_RESCUE))
		spare_keep(store->spared, SPARE_RESCUE, revision ? revision->text : NULL);
	return true;
}
