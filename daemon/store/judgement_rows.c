#include "store/judgement_rows.h"

#include "store/sql.h"

void judgement_rows_insert(struct store *store, const struct judgement_row *row)
{
    sql_write(store,
              "INSERT INTO judgements (job, submission, holder, revision, adjustments, author)"
              " VALUES (?, ?, nullif(?, 0), ?, ?, ?)",
              VALUES(INTEGER(row->job), INTEGER(row->submission), INTEGER(row->holder),
                     INTEGER(row->revision), JSON(row->adjustments), TEXT(row->by)));
}

json_t *judgement_rows_list(struct store *store, int64_t submission)
{
    return sql_rows(store,
                    "SELECT job, created, author AS \"by\", adjustments AS \"adjustments{}\","
                    " summary AS \"summary{}\" FROM judgements j JOIN jobs ON jobs.id = job"
                    " WHERE submission = ? AND j.holder ISNULL ORDER BY job",
                    VALUES(INTEGER(submission)));
}

int64_t judgement_rows_count_proposed(struct store *store, int64_t holder, int64_t student,
                                      const char *verdict)
{
    return sql_integer(store,
                       "SELECT count(*) FROM submissions s"
                       " CROSS JOIN judgements j ON submission = s.id JOIN jobs ON jobs.id = j.job"
                       " WHERE +j.holder = ? AND student = ? AND coalesce(verdict, state) = ?",
                       VALUES(INTEGER(holder), INTEGER(student), TEXT(verdict)));
}

int judgement_rows_apply(struct store *store, int64_t holder)
{
    const struct sql_value *values = VALUES(INTEGER(holder));
    sql_write(store,
              "UPDATE submissions SET job = p.job FROM sound_proposals p"
              " WHERE p.holder = ? AND p.submission = submissions.id",
              values);
    sql_write(store,
              "UPDATE jobs SET holder = 0"
              " WHERE id IN (SELECT job FROM sound_proposals WHERE holder = ?)",
              values);
    return sql_write(store,
                     "UPDATE judgements SET holder = NULL"
                     " WHERE job IN (SELECT job FROM sound_proposals WHERE holder = ?)",
                     values);
}

void judgement_rows_withdraw(struct store *store, int64_t holder, int64_t student)
{
    sql_write(store,
              "DELETE FROM jobs WHERE id IN (SELECT j.job FROM submissions s"
              " CROSS JOIN judgements j ON submission = s.id WHERE +holder = ? AND student = ?)",
              VALUES(INTEGER(holder), INTEGER(student)));
}

void judgement_rows_release(struct store *store, int64_t holder)
{
    sql_write(store, "DELETE FROM jobs WHERE id IN (SELECT job FROM judgements WHERE holder = ?)",
              VALUES(INTEGER(holder)));
}
