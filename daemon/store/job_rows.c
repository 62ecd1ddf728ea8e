#include "store/job_rows.h"

#include "base/text.h"
#include "host/clock.h"
#include "store/expected_rows.h"
#include "store/sql.h"
#include "wire/value.h"

int64_t job_rows_insert(struct store *store, const struct job_row *row)
{
    return sql_insert(store,
                      "INSERT INTO jobs (owner, holder, path, created, files, with_files, request)"
                      " VALUES (?, ?, ?, ?, ?, ?, ?)",
                      VALUES(INTEGER(row->owner), INTEGER(row->holder), TEXT(row->path),
                             INTEGER(clock_now()), INTEGER(row->files), INTEGER(row->with_files),
                             JSON(row->request)));
}

#define SELECT_STATUS "SELECT id, owner, holder, created, path, state = 'done', verdict FROM jobs"

static size_t read_statuses(struct store *store, sqlite3_stmt *row, struct job_status *jobs)
{
    size_t count = 0;
    for (; sql_next(store, row); count++) {
        const char *path = sql_column_text(store, row, 4);
        jobs[count] = (struct job_status){
            .id = sqlite3_column_int64(row, 0),
            .owner = (uint32_t)sqlite3_column_int64(row, 1),
            .holder = sqlite3_column_int64(row, 2),
            .created = sqlite3_column_int64(row, 3),
            .has_path = path != NULL,
            .done = sqlite3_column_int(row, 5),
            .verdict = verdict_from_name(sql_column_text(store, row, 6)),
        };
        text_format(jobs[count].path, sizeof jobs[count].path, "%s", path ? path : "");
    }
    return count;
}

bool job_rows_find(struct store *store, int64_t id, struct job_status *job)
{
    sqlite3_stmt *row =
        sql_query(store, SELECT_STATUS " WHERE id = ? LIMIT 1", VALUES(INTEGER(id)));
    return read_statuses(store, row, job) > 0;
}

static json_t *select_json(struct store *store, const char *query, int64_t id)
{
    json_t *value = NULL;
    sqlite3_stmt *row = sql_query(store, query, VALUES(INTEGER(id)));
    while (sql_next(store, row))
        value = sql_column_json(store, row, 0);
    return value;
}

json_t *job_rows_result(struct store *store, int64_t id)
{
    json_t *result = select_json(store, "SELECT result FROM jobs WHERE id = ?", id);
    if (job_rows_is_searching(store, id, true))
        json_object_set_new(result, "searching", json_true());
    return result;
}

json_t *job_rows_request(struct store *store, int64_t id)
{
    return select_json(store, "SELECT request FROM jobs WHERE id = ?", id);
}

static bool find_row(struct store *store, int64_t id, const char *state, struct job_row *row)
{
    *row = (struct job_row){0};
    sqlite3_stmt *job = sql_query(store,
                                  "SELECT owner, holder, files, with_files, request FROM jobs"
                                  " WHERE id = ? AND state = ?",
                                  VALUES(INTEGER(id), TEXT(state)));
    while (sql_next(store, job))
        *row = (struct job_row){.owner = (uint32_t)sqlite3_column_int64(job, 0),
                                .holder = sqlite3_column_int64(job, 1),
                                .files = sqlite3_column_int64(job, 2),
                                .with_files = sqlite3_column_int64(job, 3),
                                .request = sql_column_json(store, job, 4)};
    return row->request != NULL;
}

bool job_rows_find_queued(struct store *store, int64_t id, struct job_row *row)
{
    return find_row(store, id, "queued", row);
}

static void visit_jobs(struct store *store, const char *query, job_visitor *visit, void *context)
{
    for (sqlite3_stmt *row = sql_query(store, query, NULL); sql_next(store, row);)
        visit(context, sqlite3_column_int64(row, 0), (uint32_t)sqlite3_column_int64(row, 1));
}

void job_rows_each_queued(struct store *store, job_visitor *visit, void *context)
{
    visit_jobs(store, "SELECT id, owner FROM jobs WHERE state = 'queued' ORDER BY owner, id", visit,
               context);
}

static void drop_unneeded_files(struct store *store, int64_t id)
{
    sql_write(store,
              "DELETE FROM uploads WHERE id = (SELECT files FROM jobs WHERE id = ?) AND holder > 0"
              " AND NOT EXISTS (SELECT 1 FROM jobs WHERE state = 'queued' AND owner = uploads.owner"
              " AND uploads.id IN (files, with_files))"
              " AND NOT EXISTS (SELECT 1 FROM fix_searches s CROSS JOIN jobs ON jobs.id = job"
              " WHERE s.holder = uploads.holder AND uploads.id IN (jobs.files, with_files))",
              VALUES(INTEGER(id)));
}

bool job_rows_finish(struct store *store, int64_t id, const struct job_result *result)
{
    const char *verdict = value_string(json_object_get(result->summary, "all"), "verdict");
    /* A finished proposal is held by its judgement alone, so applying it rewrites no result. */
    bool searches =
        sql_write(store,
                  "UPDATE jobs SET state = 'done', verdict = ?2, result = ?3, bytes = length(?3),"
                  " summary = ?4, holder = iif(id IN (SELECT job FROM judgements), 0, holder)"
                  " WHERE id = ?1 AND state = 'queued'",
                  VALUES(INTEGER(id), TEXT(verdict), TEXT(result->text), JSON(result->summary))) >
            0 &&
        result->to_fix;
    if (searches)
        sql_write(store,
                  "INSERT INTO fix_searches SELECT id, owner, holder, ?, ? FROM jobs WHERE id = ?",
                  VALUES(INTEGER(!value_flag(result->to_fix, "hidden")), JSON(result->to_fix),
                         INTEGER(id)));
    expected_rows_add(store, id, result->expected);
    drop_unneeded_files(store, id);
    return searches;
}

bool job_rows_find_search(struct store *store, int64_t id, struct job_row *row)
{
    json_auto_t *search =
        sql_row(store, "SELECT to_fix AS \"to_fix{}\" FROM fix_searches WHERE job = ?",
                VALUES(INTEGER(id)));
    return search && find_row(store, id, "done", row) &&
           json_object_update(row->request, search) == 0;
}

bool job_rows_is_searching(struct store *store, int64_t id, bool with_hidden)
{
    return sql_integer(store, "SELECT 1 FROM fix_searches WHERE job = ? AND (visible OR ?)",
                       VALUES(INTEGER(id), INTEGER(with_hidden)));
}

void job_rows_each_search(struct store *store, job_visitor *visit, void *context)
{
    visit_jobs(store, "SELECT job, owner FROM fix_searches ORDER BY job", visit, context);
}

void job_rows_end_search(struct store *store, int64_t id, const struct job_result *result)
{
    if (sql_write(store, "DELETE FROM fix_searches WHERE job = ?", VALUES(INTEGER(id))) == 0)
        return;
    if (result->text)
        sql_write(store,
                  "UPDATE jobs SET result = ?2, bytes = length(?2), summary = ?3 WHERE id = ?1",
                  VALUES(INTEGER(id), TEXT(result->text), JSON(result->summary)));
    sql_forget_cached_json(store, id);
    drop_unneeded_files(store, id);
}

size_t job_rows_list(struct store *store, uint32_t owner, int64_t after_id,
                     struct job_status page[LIMIT_PAGE_ROWS])
{
    sqlite3_stmt *rows = sql_query(
        store,
        SELECT_STATUS
        " WHERE owner = ? AND id > ? AND holder > 0 AND path NOT NULL ORDER BY id LIMIT ?",
        VALUES(INTEGER(owner), INTEGER(after_id), INTEGER(LIMIT_PAGE_ROWS)));
    return read_statuses(store, rows, page);
}

size_t job_rows_list_unfinished(struct store *store, int64_t after_id, size_t most,
                                struct unfinished_job *page)
{
    json_auto_t *rows = sql_rows(
        store,
        "SELECT jobs.id, owner, jobs.created, CASE WHEN j.job ISNULL THEN 'practice'"
        " WHEN j.holder ISNULL THEN 'submission' ELSE 'rejudge' END AS kind,"
        " coalesce(s.path, jobs.path) AS path, a.name AS assignment, user AS student FROM jobs"
        " LEFT JOIN judgements j ON j.job = jobs.id LEFT JOIN submissions s ON s.id = submission"
        " LEFT JOIN students ON students.id = s.student"
        " LEFT JOIN assignments a ON a.id = students.assignment WHERE jobs.id IN"
        " (SELECT id FROM jobs INDEXED BY jobs_queued WHERE state = 'queued' AND id > ?"
        " ORDER BY id LIMIT ?) ORDER BY jobs.id",
        VALUES(INTEGER(after_id), INTEGER(most)));
    size_t i;
    json_t *row;
    json_array_foreach (rows, i, row) {
        page[i] = (struct unfinished_job){value_integer(row, "id"),
                                          (uint32_t)value_integer(row, "owner"), json_incref(row)};
        json_object_del(row, "owner");
    }
    return json_array_size(rows);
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
                                 "SELECT bytes FROM usage WHERE owner = ? AND kind = 'practice'",
                                 VALUES(INTEGER(owner)));
}

bool job_rows_forget_oldest(struct store *store, uint32_t owner)
{
    return sql_write(store,
                     "DELETE FROM jobs WHERE id IN (SELECT id FROM jobs WHERE owner = ?"
                     " AND holder > 0 AND state = 'done' ORDER BY id LIMIT 4)",
                     VALUES(INTEGER(owner))) > 0;
}

bool job_rows_release_some(struct store *store, int64_t holder)
{
    const struct sql_value *values = VALUES(INTEGER(holder));
    return sql_write(
               store,
               "DELETE FROM jobs WHERE id IN (SELECT job FROM judgements WHERE holder = ?1"
               " UNION ALL SELECT id FROM jobs WHERE state = 'queued' AND holder = ?1 LIMIT 16)",
               values) > 0 ||
           sql_write(store,
                     "DELETE FROM fix_searches"
                     " WHERE job IN (SELECT job FROM fix_searches WHERE holder = ? LIMIT 16)",
                     values) > 0;
}

void job_rows_each_holder(struct store *store, void (*visit)(void *context, int64_t holder),
                          void *context)
{
    sqlite3_stmt *row =
        sql_query(store,
                  "SELECT holder FROM jobs WHERE state = 'queued' AND holder > 0"
                  " UNION ALL SELECT DISTINCT holder FROM uploads WHERE holder > 0"
                  " UNION ALL SELECT DISTINCT holder FROM judgements WHERE holder > 0",
                  NULL);
    while (sql_next(store, row))
        visit(context, sqlite3_column_int64(row, 0));
}
