#include "store/assignment_rows.h"

#include "store/sql.h"
#include "wire/protocol.h"
#include "wire/value.h"

#define SELECT_ASSIGNMENTS \
    "SELECT id, revision, with_files, definition AS \"definition{}\" FROM assignments"

json_t *assignment_rows_find(struct store *store, const char *name)
{
    return sql_row(store, SELECT_ASSIGNMENTS " WHERE name = ?", VALUES(TEXT(name)));
}

json_t *assignment_rows_list(struct store *store, int64_t after_id)
{
    return sql_rows(store, SELECT_ASSIGNMENTS " WHERE id > ? ORDER BY id LIMIT ?",
                    VALUES(INTEGER(after_id), INTEGER(LIMIT_PAGE_ROWS)));
}

void assignment_rows_put(struct store *store, const json_t *definition, int64_t with_files,
                         int64_t revision)
{
    sql_write(store,
              "INSERT INTO assignments (name, definition, with_files, revision)"
              " VALUES (?1, ?2, ?3, ?4) ON CONFLICT (name)"
              " DO UPDATE SET name = ?1, definition = ?2, with_files = ?3, revision = ?4",
              VALUES(TEXT(value_text(definition, "name")), JSON(definition), INTEGER(with_files),
                     INTEGER(revision)));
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
