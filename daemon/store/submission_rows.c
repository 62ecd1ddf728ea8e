#include "store/submission_rows.h"

#include "store/sql.h"
#include "wire/protocol.h"

#define SELECT_SUBMISSIONS                                                              \
    "SELECT s.id, a.name AS assignment, user, s.path, s.files, received, handed_in,"    \
    " marked_late AS \"marked_late?\","                                                 \
    " author AS \"by\", job, summary AS \"summary{}\" FROM submissions s"               \
    " JOIN students ON students.id = s.student JOIN assignments a ON a.id = assignment" \
    " JOIN jobs ON jobs.id = s.job"

void submission_rows_insert(struct store *store, const struct submission_row *row)
{
    sql_write(store,
              "INSERT INTO submissions"
              " (id, job, student, path, files, received, handed_in, author, imported, marked_late)"
              " VALUES (?1, ?1, ?2, ?3, ?4, ?5, nullif(?6, 0), ?7, ?8, ?9)",
              VALUES(INTEGER(row->id), INTEGER(row->student), TEXT(row->path), INTEGER(row->files),
                     INTEGER(row->received), INTEGER(row->handed_in), TEXT(row->by),
                     INTEGER(row->imported), INTEGER(row->marked_late)));
}

json_t *submission_rows_find(struct store *store, int64_t id)
{
    return sql_row(store, SELECT_SUBMISSIONS " WHERE s.id = ?", VALUES(INTEGER(id)));
}

json_t *submission_rows_list(struct store *store, const char *assignment, const char *user,
                             int64_t after_id)
{
    const struct sql_value *values =
        VALUES(TEXT(assignment), TEXT(user), INTEGER(after_id), INTEGER(LIMIT_PAGE_ROWS));
    if (user)
        return sql_rows(store,
                        SELECT_SUBMISSIONS " WHERE (?1 ISNULL OR a.name = ?1) AND user = ?2"
                                           " AND +s.id > ?3 ORDER BY +s.id LIMIT ?4",
                        values);
    return sql_rows(store,
                    SELECT_SUBMISSIONS " WHERE (?1 ISNULL OR +a.name = ?1) AND s.id > ?3"
                                       " ORDER BY s.id LIMIT ?4",
                    values);
}

json_t *submission_rows_attempts(struct store *store, int64_t student, int64_t holder)
{
    return sql_rows(store,
                    "SELECT s.id, s.files, received, handed_in, imported AS \"imported?\","
                    " marked_late AS \"marked_late?\","
                    " summary AS \"summary{}\", adjustments AS \"adjustments{}\""
                    " FROM submissions s JOIN jobs ON jobs.id = coalesce("
                    "  (SELECT job FROM sound_proposals WHERE submission = s.id AND +holder = ?2),"
                    "  s.job)"
                    " JOIN judgements ON judgements.job = jobs.id"
                    " WHERE student = ?1 ORDER BY s.id",
                    VALUES(INTEGER(student), INTEGER(holder)));
}

int64_t submission_rows_count_stale(struct store *store, int64_t assignment)
{
    return sql_integer(store,
                       "SELECT count(*) FROM assignments a JOIN students ON assignment = a.id"
                       " JOIN submissions ON student = students.id JOIN judgements j USING (job)"
                       " WHERE a.id = ? AND j.revision < a.revision",
                       VALUES(INTEGER(assignment)));
}

bool submission_rows_any_queued(struct store *store, int64_t assignment, const char *user)
{
    return sql_integer(store,
                       "SELECT 1 FROM jobs INDEXED BY jobs_queued"
                       " CROSS JOIN judgements j ON j.job = jobs.id"
                       " CROSS JOIN submissions s ON s.id = submission AND s.job = jobs.id"
                       " CROSS JOIN students ON students.id = student WHERE state = 'queued'"
                       " AND assignment = ?1 AND (?2 ISNULL OR user = ?2) LIMIT 1",
                       VALUES(INTEGER(assignment), TEXT(user)));
}
