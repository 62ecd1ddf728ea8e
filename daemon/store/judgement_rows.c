#include "store/judgement_rows.h"

#include <stdlib.h>

#include "base/memory.h"
#include "store/sql.h"
#include "wire/fields.h"

void judgement_rows_deinit(struct judgement_rows *rows)
{
    free(rows->items);
    json_decref(rows->stored);
}

void judgement_rows_insert(struct store *store, const struct judgement_row *row)
{
    sql_write(store,
              "INSERT INTO judgements (job, submission, holder, revision, adjustments, author)"
              " VALUES (?, ?, nullif(?, 0), ?, ?, ?)",
              VALUES(INTEGER(row->job), INTEGER(row->submission), INTEGER(row->holder),
                     INTEGER(row->revision), JSON(row->adjustments), TEXT(row->by)));
}

static struct judgement decode(struct store *store, const json_t *stored,
                               const struct attempt *attempt)
{
    struct error error;
    struct fields fields = {.object = stored, .noun = "a judgement", .error = &error};
    struct judgement judgement = {
        .job = fields_integer(&fields, "job"),
        .created = fields_integer(&fields, "created"),
        .by = fields_text(&fields, "by"),
        .adjustments = fields_object_or_null(&fields, "adjustments"),
        .attempt = *attempt,
    };
    const json_t *summaries = fields_object_or_null(&fields, "summary");
    if (fields.failed || !grade_decode_summaries(&judgement.attempt, summaries, &error))
        store_fail_damaged(store, error.message);
    return judgement;
}

struct judgement_rows judgement_rows_list(struct store *store, const struct attempt *attempt)
{
    json_t *stored =
        sql_rows(store,
                 "SELECT job, created, author AS \"by\", adjustments AS \"adjustments{}\","
                 " summary AS \"summary{}\" FROM judgements j JOIN jobs ON jobs.id = job"
                 " WHERE submission = ? AND j.holder ISNULL ORDER BY job",
                 VALUES(INTEGER(attempt->id)));
    struct judgement_rows rows = {.count = json_array_size(stored), .stored = stored};
    rows.items = memory_new(rows.count, sizeof *rows.items);
    for (size_t i = 0; i < rows.count; i++)
        rows.items[i] = decode(store, json_array_get(stored, i), attempt);
    return rows;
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
