#include "store/sql.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { CACHED_DOCUMENTS = 4096, KEY_SIZE = 17 };

static void refuse(struct store *store, const char *what, int cause)
{
    if (!store->failed)
        error_set(&store->failure, "storage", "the database refused the change: %s%s%s", what,
                  cause ? ": " : "", cause ? strerror(cause) : "");
    store->failed = true;
}

void sql_fail(struct store *store)
{
    /* sqlite3_system_errno() is not set by a commit that fails. */
    int cause = errno, code = sqlite3_errcode(store->db);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
        store_fail_damaged(store, sqlite3_errmsg(store->db));
    else
        refuse(store, sqlite3_errmsg(store->db), code == SQLITE_IOERR ? cause : 0);
}

static sqlite3_stmt *prepare(struct store *store, const char *text)
{
    size_t slot = (uintptr_t)text / 8 % SQL_CACHE_SLOTS;
    for (size_t tried = 0; store->cache[slot].text && store->cache[slot].text != text; tried++) {
        assert(tried < SQL_CACHE_SLOTS);
        slot = (slot + 1) % SQL_CACHE_SLOTS;
    }
    if (store->cache[slot].text)
        return store->cache[slot].statement;
    int status = sqlite3_prepare_v3(store->db, text, -1, SQLITE_PREPARE_PERSISTENT,
                                    &store->cache[slot].statement, NULL);
    if (status == SQLITE_OK)
        store->cache[slot].text = text;
    else if (status == SQLITE_ERROR) /* the file lacks a table, a column or an index */
        store_fail_damaged(store, sqlite3_errmsg(store->db));
    return store->cache[slot].statement;
}

static int bind(sqlite3_stmt *statement, int index, const struct sql_value *value)
{
    switch (value->type) {
    case SQL_INTEGER:
        return sqlite3_bind_int64(statement, index, value->integer);
    case SQL_REAL:
        return sqlite3_bind_double(statement, index, value->real);
    case SQL_BLOB:
        return sqlite3_bind_blob(statement, index, value->pointer ? value->pointer : "",
                                 (int)value->integer, SQLITE_STATIC);
    case SQL_JSON:
        if (value->pointer)
            return sqlite3_bind_text(statement, index, json_dumps(value->pointer, JSON_COMPACT), -1,
                                     free);
        return sqlite3_bind_null(statement, index);
    default:
        return sqlite3_bind_text(statement, index, value->pointer, -1, SQLITE_STATIC);
    }
}

sqlite3_stmt *sql_query(struct store *store, const char *text, const struct sql_value *values)
{
    sqlite3_stmt *statement = store->failed ? NULL : prepare(store, text);
    for (int i = 0; statement && values && values[i].type != SQL_END; i++)
        if (bind(statement, i + 1, &values[i]) != SQLITE_OK)
            statement = NULL;
    if (!statement)
        sql_fail(store);
    return statement;
}

bool sql_next(struct store *store, sqlite3_stmt *statement)
{
    if (!statement)
        return false;
    int status = sqlite3_step(statement);
    if (status == SQLITE_ROW)
        return true;
    if (status != SQLITE_DONE)
        sql_fail(store);
    sqlite3_reset(statement);
    return false;
}

int64_t sql_integer(struct store *store, const char *text, const struct sql_value *values)
{
    int64_t integer = 0;
    for (sqlite3_stmt *row = sql_query(store, text, values); sql_next(store, row);)
        integer = sqlite3_column_int64(row, 0);
    return integer;
}

int sql_write(struct store *store, const char *text, const struct sql_value *values)
{
    if (store->damaged)
        store_fail_damaged(store, store->damage);
    if (store->sync_failure)
        refuse(store, "it cannot be synced", store->sync_failure);
    if (!store->writing)
        sql_integer(store, "BEGIN", NULL);
    store->writing = true;
    sql_integer(store, text, values);
    return store->failed ? 0 : sqlite3_changes(store->db);
}

int64_t sql_insert(struct store *store, const char *text, const struct sql_value *values)
{
    return sql_write(store, text, values) ? sqlite3_last_insert_rowid(store->db) : 0;
}

int64_t sql_column_integer(struct store *store, sqlite3_stmt *row, int column)
{
    if (sqlite3_column_type(row, column) != SQLITE_INTEGER)
        store_fail_damaged(store, "a stored number is something else");
    return sqlite3_column_int64(row, column);
}

const char *sql_column_text(struct store *store, sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    if (!text || text_is_utf8(text, (size_t)sqlite3_column_bytes(row, column)))
        return text;
    store_fail_damaged(store, "a stored text is not UTF-8");
    return NULL;
}

json_t *sql_column_json(struct store *store, sqlite3_stmt *row, int column)
{
    const char *text = sql_column_text(store, row, column);
    if (!text)
        return NULL;
    json_t *parsed =
        json_loadb(text, (size_t)sqlite3_column_bytes(row, column), JSON_DECODE_ANY, NULL);
    if (!parsed)
        store_fail_damaged(store, "a stored document is not JSON");
    return parsed;
}

/* Jansson 2.13 takes only strings as keys, and printf is slow here. */
static const char *format_key(int64_t key, char text[KEY_SIZE])
{
    size_t length = 0;
    for (uint64_t rest = (uint64_t)key; rest > 0; rest /= 16)
        text[length++] = (char)('a' + rest % 16);
    text[length] = '\0';
    return text;
}

json_t *sql_find_cached_json(const struct store *store, int64_t key)
{
    return json_object_get(store->parsed, format_key(key, (char[KEY_SIZE]){0}));
}

void sql_forget_cached_json(struct store *store, int64_t key)
{
    json_object_del(store->parsed, format_key(key, (char[KEY_SIZE]){0}));
}

json_t *sql_column_cached_json(struct store *store, sqlite3_stmt *row, int column, int64_t key)
{
    json_t *parsed = sql_find_cached_json(store, key);
    if (parsed)
        return json_incref(parsed);
    if (json_object_size(store->parsed) == CACHED_DOCUMENTS) {
        void *oldest = json_object_iter(store->parsed);
        json_object_del(store->parsed, json_object_iter_key(oldest));
    }
    parsed = sql_column_json(store, row, column);
    json_object_set_nocheck(store->parsed, format_key(key, (char[KEY_SIZE]){0}), parsed);
    return parsed;
}

static bool holds_bytes(sqlite3_stmt *row, int column)
{
    const char *type = sqlite3_column_decltype(row, column);
    return type && strcmp(type, "BLOB") == 0;
}

static json_t *read_column(struct store *store, sqlite3_stmt *row, int column, const char *mark)
{
    int type = sqlite3_column_type(row, column);
    if (type == SQLITE_NULL)
        return json_null();
    if (mark[0] == '?')
        return json_boolean(sqlite3_column_int(row, column));
    if (type == SQLITE_INTEGER)
        return json_integer(sqlite3_column_int64(row, column));
    if (type == SQLITE_FLOAT)
        return json_real(sqlite3_column_double(row, column));

    if (mark[0] == '{')
        return sql_column_json(store, row, column);
    if (holds_bytes(row, column)) {
        const char *bytes = sqlite3_column_blob(row, column);
        return json_stringn_nocheck(bytes ? bytes : "", (size_t)sqlite3_column_bytes(row, column));
    }
    const char *text = sql_column_text(store, row, column);
    return text ? json_stringn_nocheck(text, (size_t)sqlite3_column_bytes(row, column))
                : json_null();
}

json_t *sql_rows(struct store *store, const char *text, const struct sql_value *values)
{
    json_t *rows = json_array();
    for (sqlite3_stmt *row = sql_query(store, text, values); sql_next(store, row);) {
        json_t *object = json_object();
        for (int column = 0; column < sqlite3_column_count(row); column++) {
            const char *name = sqlite3_column_name(row, column);
            size_t length = strcspn(name, "?{");
            char key[64];
            text_clean(key, sizeof key, name, length);
            json_object_set_new(object, key, read_column(store, row, column, name + length));
        }
        json_array_append_new(rows, object);
    }
    return rows;
}

json_t *sql_row(struct store *store, const char *text, const struct sql_value *values)
{
    json_auto_t *rows = sql_rows(store, text, values);
    return json_incref(json_array_get(rows, 0));
}
