#include "store/job_rows.h"

#include <time.h>

#include "store/sql.h"
#include "wire/protocol.h"
#include "wire/value.h"

int64_t job_rows_insert(struct store *store, const struct job_row *row)
{
    return sql_insert(store,
                      "INSERT INTO jobs (owner, holder, path, created, files, with_files, request)"
                      " VALUES (?, ?, ?, ?, ?, ?, ?)",
                      VALUES(INTEGER(row->owner), INTEGER(row->holder), TEXT(row->path),
                             INTEGER(time(NULL)), INTEGER(row->files), INTEGER(row->with_files),
                             JSON(row->request)));
}

json_t *job_rows_find(struct store *store, int64_t id)
{
    return sql_row(store,
                   "SELECT id, owner, holder, path, created, state, result AS \"result{}\""
                   " FROM jobs WHERE id = ?",
                   VALUES(INTEGER(id)));
}

json_t *job_rows_find_queued(struct store *store, int64_t id)
{
    return sql_row(store,
                   "SELECT holder, files, with_files, request AS \"request{}\" FROM jobs"
                   " WHERE id = ? AND state = 'queued'",
                   VALUES(INTEGER(id)));
}

json_t *job_rows_queued(struct store *store)
{
    return sql_rows(store, "SELECT id, owner FROM jobs WHERE state = 'queued' ORDER BY owner, id",
                    NULL);
}

void job_rows_finish(struct store *store, int64_t id, const json_t *summary, const json_t *result)
{
    const char *verdict = value_string(json_object_get(summary, "all"), "verdict");
    sql_write(store,
              "UPDATE jobs SET state = 'done', verdict = ?2, result = ?3, bytes = length(?3),"
              " summary = ?4 WHERE id = ?1 AND state = 'queued'",
              VALUES(INTEGER(id), TEXT(verdict), JSON(result), JSON(summary)));
    sql_write(store,
              "DELETE FROM uploads WHERE id = (SELECT files FROM jobs WHERE id = ?) AND holder > 0"
              " AND NOT EXISTS (SELECT 1 FROM jobs WHERE state = 'queued' AND owner = uploads.owner"
              " AND uploads.id IN (files, with_files))",
              VALUES(INTEGER(id)));
}

json_t *job_rows_list(struct store *store, uint32_t owner, int64_t after_id)
{
    return sql_rows(
        store,
        "SELECT id, path, created, state, verdict FROM jobs"
        " WHERE owner = ? AND id > ? AND holder > 0 AND path NOT NULL ORDER BY id LIMIT ?",
        VALUES(INTEGER(owner), INTEGER(after_id), INTEGER(LIMIT_PAGE_ROWS)));
}

bool job_rows_any_held_queued(struct store *store, int64_t holder)
{
    return sql_integer(
        store, "SELECT 1 FROM jobs WHERE state = 'queued' AND holder = nullif(?, 0) LIMIT 1",
        VALUES(INTEGER(holder)));
}

uint64_t job_rows_count_queued_practice(struct store *store, uint32_t owner)
{
    return (uint64_t)sql_integer(
        store, "SELECT count(*) FROM jobs WHERE state = 'queued' AND owner = ? AND holder > 0",
        VALUES(INTEGER(owner)));
}

uint64_t job_rows_practice_bytes(struct store *store, uint32_t owner)
{
    return (uint64_t)sql_integer(store,
                                 "SELECT sum(bytes) FROM jobs WHERE owner = ? AND holder > 0",
                                 VALUES(INTEGER(owner)));
}

bool job_rows_forget_oldest(struct store *store, uint32_t owner)
{
    return sql_write(store,
                     "DELETE FROM jobs WHERE id IN (SELECT id FROM jobs WHERE owner = ?"
                     " AND holder > 0 AND state = 'done' ORDER BY id LIMIT 4)",
                     VALUES(INTEGER(owner))) > 0;
}

void job_rows_release(struct store *store, int64_t holder)
{
    sql_write(store, "DELETE FROM jobs WHERE state = 'queued' AND holder = ?",
              VALUES(INTEGER(holder)));
}

json_t *job_rows_holders(struct store *store)
{
    return sql_rows(store,
                    "SELECT holder FROM jobs WHERE state = 'queued' AND holder > 0"
                    " UNION ALL SELECT DISTINCT holder FROM uploads WHERE holder > 0"
                    " UNION ALL SELECT DISTINCT holder FROM judgements WHERE holder > 0",
                    NULL);
}
