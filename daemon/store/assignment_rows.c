#include "store/assignment_rows.h"

#include "store/sql.h"
#include "wire/fields.h"

#define SELECT_ASSIGNMENTS                                          \
    "SELECT id, revision, with_files, withdrawn AS \"withdrawn?\"," \
    " definition AS \"definition{}\" FROM assignments"

void assignment_row_deinit(struct assignment_row *row)
{
    assignment_deinit(&row->assignment);
}

static bool read_row(struct store *store, const char *query, const struct sql_value *values,
                     struct assignment_row *row)
{
    json_auto_t *stored = sql_row(store, query, values);
    *row = (struct assignment_row){0};
    if (!stored)
        return false;
    struct error error;
    struct fields fields = {.object = stored, .noun = "an assignment", .error = &error};
    *row = (struct assignment_row){.id = fields_integer(&fields, "id"),
                                   .revision = fields_integer(&fields, "revision"),
                                   .with_files = fields_integer(&fields, "with_files"),
                                   .withdrawn = fields_flag(&fields, "withdrawn")};
    const json_t *definition = fields_object(&fields, "definition");
    if (!fields.failed && assignment_decode(&row->assignment, definition, &error))
        return true;
    store_fail_damaged(store, error.message);
    assignment_row_deinit(row);
    return false;
}

bool assignment_rows_find(struct store *store, const char *name, struct assignment_row *row)
{
    return read_row(store, SELECT_ASSIGNMENTS " WHERE name = ?", VALUES(TEXT(name)), row);
}

bool assignment_rows_find_next(struct store *store, int64_t after_id, struct assignment_row *row)
{
    return read_row(store, SELECT_ASSIGNMENTS " WHERE id > ? AND NOT withdrawn ORDER BY id LIMIT 1",
                    VALUES(INTEGER(after_id)), row);
}

int64_t assignment_rows_put(struct store *store, const struct assignment_row *row)
{
    json_auto_t *definition = assignment_encode(&row->assignment);
    sql_write(store,
              "INSERT INTO assignments (name, definition, with_files, revision)"
              " VALUES (?1, ?2, ?3, ?4) ON CONFLICT (name)"
              " DO UPDATE SET name = ?1, definition = ?2, with_files = ?3, revision = ?4",
              VALUES(TEXT(row->assignment.name), JSON(definition), INTEGER(row->with_files),
                     INTEGER(row->revision)));
    return sql_integer(store, "SELECT id FROM assignments WHERE name = ?",
                       VALUES(TEXT(row->assignment.name)));
}

void assignment_rows_set_withdrawn(struct store *store, int64_t id, bool withdrawn)
{
    sql_write(store, "UPDATE assignments SET withdrawn = ? WHERE id = ?",
              VALUES(INTEGER(withdrawn), INTEGER(id)));
}

/* Each is drawn by itself, so that no start that a student sees says anything about another. */
int64_t assignment_rows_seed(struct store *store, int64_t id, const char *user, const char *group)
{
    const struct sql_value *key = VALUES(INTEGER(id), TEXT(user), TEXT(group));
    sql_write(store,
              "INSERT OR IGNORE INTO seeds (assignment, user, test, seed)"
              " VALUES (?, ?, ?, random() & 0x7FFFFFFFFFFFFFFF)",
              key);
    return sql_integer(
        store, "SELECT seed FROM seeds WHERE assignment = ? AND user = ? AND test = ?", key);
}
