#include "tests/run_suite.h"
#include "tests/unit/mgmtd/box.h"

#include <sqlite3.h>

static void run_sql(const char *sql)
{
	sqlite3 *database;

	sqlite3_open(box.database, &database);
	ck_assert_int_eq(sqlite3_exec(database, sql, NULL, NULL, NULL), SQLITE_OK);
	sqlite3_close(database);
}

static GBytes *database_bytes(void)
{
	char *bytes;
	size_t size;

	ck_assert(g_file_get_contents(box.database, &bytes, &size, NULL));
	return g_bytes_new_take(bytes, size);
}

static void expect_refused_untouched(const char *reason)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(GBytes) before = database_bytes();

	ck_assert_ptr_null(store_open(box.database, &error));
	assert_contains(error->message, reason);
	g_autoptr(GBytes) after = database_bytes();
	ck_assert(g_bytes_equal(before, after));
}

/* Routers in the field have written this. It must never be edited. */
START_TEST(format_1_is_read)
{
	box_create();
	run_sql("CREATE TABLE revision (id INTEGER PRIMARY KEY, time, user, client, log,"
	        "  confirm_minutes, text);"
	        "CREATE TABLE head (revision);"
	        "CREATE TABLE aside (name PRIMARY KEY, time, user, client, log, confirm_minutes, "
	        "text);"
	        "CREATE TABLE deadline (seconds, time, boot_id, uptime);"
	        "INSERT INTO revision VALUES (7, 1, 'bob', 'cli', '', 0, 'system { host-name a; "
	        "}'),"
	        "  (8, 2, 'bob', 'cli', 'why', 5, 'system { host-name b; }'),"
	        "  (9, 3, 'bob', 'cli', '', 0, 'system { host-name unfinished; }');"
	        "INSERT INTO head VALUES (8);"
	        "INSERT INTO aside VALUES ('confirmed', 1, 'bob', 'cli', '', 0,"
	        "  'system { host-name a; }');"
	        "INSERT INTO deadline VALUES (300, 302, 'an earlier boot', 999999999);"
	        "PRAGMA user_version = 1");
	box_boot();

	g_autoptr(revision_t) undone = store_rollback(box.store, 1, NULL);
	ck_assert_str_eq(box.name, "a");
	ck_assert_str_eq(undone->log, "why");
	ck_assert_uint_eq(history_length(), 3);
}

START_TEST(a_newer_format_is_refused_untouched)
{
	box_create();
	run_sql("CREATE TABLE future (x); PRAGMA user_version = 2");
	expect_refused_untouched("has format 2");
}

START_TEST(a_file_that_is_no_database_is_refused_untouched)
{
	box_create();
	g_file_set_contents(box.database, "system { host-name notes; }\n", -1, NULL);
	expect_refused_untouched("not a database");
}

int main(void)
{
	return RUN_TESTS("store", format_1_is_read, a_newer_format_is_refused_untouched,
	                 a_file_that_is_no_database_is_refused_untouched);
}
