#include "store/expected_rows.h"

#include "store/sql.h"
#include "submission/size_limits.h"
#include "wire/value.h"

/* Anyone may bring a program, and ever new inputs for it. Past this, it is run for each job. */
enum { MOST_HELD_BYTES = 2 * LIMIT_SUBMISSION_BYTES };

json_t *expected_rows_find(struct store *store, int64_t upload, const char *key)
{
    return sql_row(store, "SELECT data FROM expected_outputs WHERE upload = ? AND key = ?",
                   VALUES(INTEGER(upload), TEXT(key)));
}

void expected_rows_add(struct store *store, int64_t job, const json_t *outputs)
{
    const char *key;
    const json_t *output;
    json_object_foreach ((json_t *)outputs, key, output) {
        size_t length = json_string_length(json_object_get(output, "data"));
        sql_write(store,
                  "INSERT OR IGNORE INTO expected_outputs SELECT id, ?, ? FROM uploads"
                  " WHERE id = (SELECT with_files FROM jobs WHERE id = ?)"
                  " AND (holder ISNULL OR charge < ?)",
                  VALUES(TEXT(key), BLOB(value_text(output, "data"), length), INTEGER(job),
                         INTEGER(MOST_HELD_BYTES)));
    }
}
