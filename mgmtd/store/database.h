/* The SQLite file behind the store: its format, and running statements on it. */
#pragma once

#include <glib.h>
#include <sqlite3.h>
#include <stdbool.h>

/* Creates the file if there is none. One of a newer format is refused untouched. */
sqlite3 *database_open(const char *path, GError **error);

/* Whether the file is there and unsound. Checking changes nothing in it. */
bool database_is_damaged(const char *path);

typedef void row_fn(sqlite3_stmt *row, void *context);

struct parameter {
	const char *text; /* if NULL, the parameter is `number` */
	gint64 number;
};

struct query {
	const char *sql;                /* one statement or several */
	struct parameter parameters[7]; /* ?1, ?2 and so on */
	row_fn *on_row;
	void *context;
};

/* Runs the query as one transaction, which is on disk when this returns true.
 * Any thread may call it. */
bool database_run(sqlite3 *database, const struct query *query, GError **error);
