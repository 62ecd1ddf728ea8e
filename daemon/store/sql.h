#pragma once

#include <jansson.h>
#include <sqlite3.h>
#include <stdint.h>

#include "store/store.h"

/* For the files of this directory only. */

enum { SQL_CACHE_SLOTS = 256 };

struct store {
    sqlite3 *db;
    int log_fd; /* the write-ahead log, or -1 */
    int log_pages;
    bool writing;
    bool being_copied;      /* to a snapshot */
    bool has_dropped_moves; /* or may have */
    bool failed;
    struct error failure;
    bool damaged;     /* for good: nothing more is written */
    char damage[256]; /* what was found first */
    int sync_failure; /* an errno; nothing is written until the log has been emptied */
    json_t *parsed;   /* for sql_column_cached_json() */
    struct {
        const char *text;
        sqlite3_stmt *statement;
    } cache[SQL_CACHE_SLOTS];
};

struct sql_value {
    enum { SQL_END, SQL_INTEGER, SQL_REAL, SQL_TEXT, SQL_BLOB, SQL_JSON } type;
    int64_t integer; /* or a blob's length */
    double real;
    const void *pointer; /* NULL binds as NULL */
};

#define INTEGER(value) ((struct sql_value){.type = SQL_INTEGER, .integer = (int64_t)(value)})
#define REAL(value) ((struct sql_value){.type = SQL_REAL, .real = (value)})
#define TEXT(value) ((struct sql_value){.type = SQL_TEXT, .pointer = (value)})
#define JSON(value) ((struct sql_value){.type = SQL_JSON, .pointer = (value)})
#define BLOB(bytes, length) \
    ((struct sql_value){.type = SQL_BLOB, .integer = (int64_t)(length), .pointer = (bytes)})
#define VALUES(...) ((const struct sql_value[]){__VA_ARGS__, {0}})

/*
 * `text` must be a string constant: its address finds the prepared statement again. `values` may
 * be NULL, and what they point to must last until the statement is finished.
 */

/* Step it with sql_next() until that is false. NULL, which sql_next() takes, after a failure. */
sqlite3_stmt *sql_query(struct store *store, const char *text, const struct sql_value *values);
bool sql_next(struct store *store, sqlite3_stmt *statement);

/* Changes the database. Returns the number of rows changed. */
int sql_write(struct store *store, const char *text, const struct sql_value *values);

/* The same for an INSERT. Returns the new row's id. */
int64_t sql_insert(struct store *store, const char *text, const struct sql_value *values);

/* The first column of the last row, or 0. */
int64_t sql_integer(struct store *store, const char *text, const struct sql_value *values);

/* Columns of the current row. What makes no sense marks the store as damaged, and gives NULL. */
int64_t sql_column_integer(struct store *store, sqlite3_stmt *row, int column);
const char *sql_column_text(struct store *store, sqlite3_stmt *row, int column); /* borrowed */
json_t *sql_column_json(struct store *store, sqlite3_stmt *row, int column); /* a new reference */

/*
 * The same for a document that is read again and again. The latest are cached by their keys, until
 * a rollback, and so must not be changed. Whoever stores a new one must forget the old.
 */
json_t *sql_column_cached_json(struct store *store, sqlite3_stmt *row, int column, int64_t key);
json_t *sql_find_cached_json(const struct store *store, int64_t key); /* borrowed; or NULL */
void sql_forget_cached_json(struct store *store, int64_t key);

/*
 * A new array with an object for each row. A column whose name ends in "?" becomes a boolean, and
 * one that ends in "{}" is parsed as JSON; the field has the name without the mark.
 */
json_t *sql_rows(struct store *store, const char *text, const struct sql_value *values);

/* The first such object, or NULL. */
json_t *sql_row(struct store *store, const char *text, const struct sql_value *values);

/* Spoils the turn with SQLite's last error. */
void sql_fail(struct store *store);

/* Refuses, without writing, a file that is damaged, someone else's or from a newer release. */
bool schema_check(struct store *store, struct error *error);

/* Brings the file up to date in one transaction, and defines our SQL functions. */
bool schema_migrate(struct store *store, struct error *error);

/* Commits a write that changes nothing. Its failure does no harm, and is not reported. */
void schema_touch(struct store *store);
