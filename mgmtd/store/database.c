#include "mgmtd/store/database.h"

#include "common/error.h"

#define FORMAT_VERSION 1

/* Every later release must read this. Times are seconds since 1970, and `text`
 * is last in its row so that listing the others does not read it. */
static const char format[] =
	/* A row past the head is a commit under way, or one that never finished. */
	"CREATE TABLE revision (id INTEGER PRIMARY KEY, time INTEGER NOT NULL,"
	"  user TEXT NOT NULL, client TEXT NOT NULL, log TEXT NOT NULL,"
	"  confirm_minutes INTEGER NOT NULL, text TEXT NOT NULL);"
	"CREATE TABLE head (revision INTEGER NOT NULL);"
	"INSERT INTO head VALUES (0);"
	/* Configurations outside the history: 'rescue', 'scheduled' and 'confirmed'. */
	"CREATE TABLE aside (name TEXT PRIMARY KEY, time INTEGER NOT NULL,"
	"  user TEXT NOT NULL, client TEXT NOT NULL, log TEXT NOT NULL,"
	"  confirm_minutes INTEGER NOT NULL, text TEXT NOT NULL);"
	/* One row while the head awaits confirmation. */
	"CREATE TABLE deadline (seconds INTEGER NOT NULL, time INTEGER NOT NULL,"
	"  boot_id TEXT NOT NULL, uptime INTEGER NOT NULL);"
	"PRAGMA user_version = " G_STRINGIFY(FORMAT_VERSION) ";";

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

static bool fail_database(sqlite3 *database, GError **error)
{
	return fail(error, "the configuration database failed: %s", sqlite3_errmsg(database));
}

static void bind(sqlite3_stmt *statement, const struct parameter *parameters)
{
	for (int i = 0; i < sqlite3_bind_parameter_count(statement); i++) {
		if (parameters[i].text)
			sqlite3_bind_text(statement, i + 1, parameters[i].text, -1, SQLITE_STATIC);
		else
			sqlite3_bind_int64(statement, i + 1, parameters[i].number);
	}
}

static bool run_statements(sqlite3 *database, const struct query *query, GError **error)
{
	for (const char *sql = query->sql; *sql;) {
		g_autoptr(sqlite3_stmt) statement = NULL;
		int status;

		if (sqlite3_prepare_v2(database, sql, -1, &statement, &sql) != SQLITE_OK)
			return fail_database(database, error);
		bind(statement, query->parameters);
		while ((status = sqlite3_step(statement)) == SQLITE_ROW)
			if (query->on_row)
				query->on_row(statement, query->context);
		if (status != SQLITE_DONE)
			return fail_database(database, error);
	}
	return true;
}

static bool run_text(sqlite3 *database, const char *sql, GError **error)
{
	return run_statements(database, &(struct query){sql}, error);
}

bool database_run(sqlite3 *database, const struct query *query, GError **error)
{
	sqlite3_mutex_enter(sqlite3_db_mutex(database));
	bool done = run_text(database, "BEGIN", error) && run_statements(database, query, error) &&
	            run_text(database, "COMMIT", error);
	if (!sqlite3_get_autocommit(database))
		run_text(database, "ROLLBACK", NULL);
	sqlite3_mutex_leave(sqlite3_db_mutex(database));
	return done;
}

static void read_version(sqlite3_stmt *row, void *version)
{
	*(int *)version = sqlite3_column_int(row, 0);
}

static bool prepare_file(sqlite3 *database, GError **error)
{
	int version = 0;
	struct query query = {"PRAGMA user_version", .on_row = read_version, .context = &version};

	if (!database_run(database, &query, error))
		return false;
	if (version > FORMAT_VERSION) {
		/* Closing would otherwise fold the newer release's log into its file. */
		sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
		return fail(error,
		            "the configuration database has format %d, and this release knows "
		            "only format %d; run the newer release that wrote it",
		            version, FORMAT_VERSION);
	}
	return run_text(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL", error) &&
	       (version || database_run(database, &(struct query){format}, error));
}

sqlite3 *database_open(const char *path, GError **error)
{
	const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_FULLMUTEX;
	g_autoptr(sqlite3) database = NULL;

	bool opened = sqlite3_open_v2(path, &database, flags, NULL) == SQLITE_OK ||
	              fail_database(database, error);
	if (!opened || !prepare_file(database, error)) {
		g_prefix_error(error, "%s: ", path);
		return NULL;
	}
	return g_steal_pointer(&database);
}

static int note_finding(void *damaged, int count G_GNUC_UNUSED, char **values,
                        char **names G_GNUC_UNUSED)
{
	*(bool *)damaged |= g_strcmp0(values[0], "ok") != 0;
	return SQLITE_OK;
}

bool database_is_damaged(const char *path)
{
	g_autoptr(sqlite3) database = NULL;
	bool damaged = false;

	if (sqlite3_open_v2(path, &database, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK)
		return false;
	sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
	int status = sqlite3_exec(database, "PRAGMA quick_check(1)", note_finding, &damaged, NULL);
	/* Any other failure, such as that of a full disk, says nothing about the file. */
	return damaged || status == SQLITE_CORRUPT || status == SQLITE_NOTADB;
}
