#include "store/submission_rows.h"

#include <stdlib.h>

#include "base/memory.h"
#include "store/sql.h"
#include "wire/fields.h"

enum { SUMMARIES_PER_TURN = 100 };

#define SELECT_SUBMISSIONS                                                                      \
    "SELECT s.id, s.student, a.name AS assignment, user, s.path, s.files, received, handed_in," \
    " marked_late AS \"marked_late?\", imported AS \"imported?\","                              \
    " s.withdrawn AS \"withdrawn?\","                                                           \
    " author AS \"by\", job, summary AS \"summary{}\" FROM submissions s"                       \
    " JOIN students ON students.id = s.student JOIN assignments a ON a.id = assignment"         \
    " JOIN jobs ON jobs.id = s.job"

/* Of the upload ?1 from the student ?2: its contents, but for empty files and the teacher's. */
#define FINGERPRINT                                                                   \
    "(SELECT a.id || ':' || sum(digest >> 9) FROM digests, students"                  \
    " JOIN assignments a ON a.id = assignment WHERE students.id = ?2 AND upload = ?1" \
    " AND digest != digest(NULL, '')"                                                 \
    " AND digest NOT IN (SELECT digest FROM digests WHERE upload = a.with_files))"

void submission_rows_deinit(struct submission_rows *rows)
{
    free(rows->items);
    json_decref(rows->stored);
}

void attempt_rows_deinit(struct attempt_rows *rows)
{
    free(rows->items);
    free(rows->sources);
    json_decref(rows->stored);
}

static struct attempt decode_attempt(struct fields *fields)
{
    struct attempt attempt = {
        .id = fields_integer(fields, "id"),
        .received = fields_integer(fields, "received"),
        .handed_in = fields_integer_or_null(fields, "handed_in"),
        .marked_late = fields_flag(fields, "marked_late"),
        .withdrawn = fields_flag(fields, "withdrawn"),
    };
    const json_t *summaries = fields_object_or_null(fields, "summary");
    fields->failed |= !grade_decode_summaries(&attempt, summaries, fields->error);
    return attempt;
}

static struct submission decode_submission(struct fields *fields)
{
    return (struct submission){
        .attempt = decode_attempt(fields),
        .assignment = fields_text(fields, "assignment"),
        .student = fields_integer(fields, "student"),
        .user = fields_text(fields, "user"),
        .path = fields_text(fields, "path"),
        .by = fields_text(fields, "by"),
        .files = fields_integer(fields, "files"),
        .imported = fields_flag(fields, "imported"),
        .job = fields_integer(fields, "job"),
    };
}

/* Takes over `stored`. */
static struct submission_rows decode_submissions(struct store *store, json_t *stored)
{
    struct error error;
    struct fields fields = {.noun = "a submission", .error = &error};
    struct submission_rows rows = {.count = json_array_size(stored), .stored = stored};
    rows.items = memory_new(rows.count, sizeof *rows.items);
    for (size_t i = 0; i < rows.count; i++) {
        fields.object = json_array_get(stored, i);
        rows.items[i] = decode_submission(&fields);
    }
    if (fields.failed)
        store_fail_damaged(store, error.message);
    return rows;
}

/* A new reference that `rows` takes over, or NULL. */
static json_t *keep(struct attempt_rows *rows, json_t *document)
{
    json_array_append_new(rows->stored, document);
    return document;
}

/* Column by column, since there can be a thousand and most of a course's methods need them all. */
static void read_attempt(struct store *store, sqlite3_stmt *row, struct attempt_rows *rows)
{
    struct error error;
    struct attempt *attempt = &rows->items[rows->count];
    *attempt = (struct attempt){.id = sql_column_integer(store, row, 0),
                                .received = sql_column_integer(store, row, 1),
                                .handed_in = sql_column_integer(store, row, 2),
                                .marked_late = sql_column_integer(store, row, 3),
                                .withdrawn = sql_column_integer(store, row, 4)};
    json_t *summaries = sql_column_cached_json(store, row, 5, sql_column_integer(store, row, 9));
    if (!grade_decode_summaries(attempt, keep(rows, summaries), &error))
        store_fail_damaged(store, error.message);
    const char *text = sql_column_text(store, row, 10);
    json_t *site_time = json_string(text ? text : "");
    rows->sources[rows->count++] =
        (struct attempt_source){.files = sql_column_integer(store, row, 6),
                                .imported = sql_column_integer(store, row, 7),
                                .site_time = json_string_value(keep(rows, site_time)),
                                .adjustments = keep(rows, sql_column_json(store, row, 8))};
}

void submission_rows_insert(struct store *store, int64_t student,
                            const struct submission *submission)
{
    const struct attempt *attempt = &submission->attempt;
    sql_write(store,
              "INSERT INTO submissions"
              " (id, job, student, path, files, received, handed_in, author, imported, marked_late,"
              "  site_time)"
              " VALUES (?1, ?1, ?2, ?3, ?4, ?5, nullif(?6, 0), ?7, ?8, ?9, ?10)",
              VALUES(INTEGER(attempt->id), INTEGER(student), TEXT(submission->path),
                     INTEGER(submission->files), INTEGER(attempt->received),
                     INTEGER(attempt->handed_in), TEXT(submission->by),
                     INTEGER(submission->imported), INTEGER(attempt->marked_late),
                     TEXT(submission->site_time)));
    sql_write(store, "UPDATE submissions SET fingerprint = " FINGERPRINT " WHERE id = ?3",
              VALUES(INTEGER(submission->files), INTEGER(student), INTEGER(attempt->id)));
}

void submission_rows_update(struct store *store, const struct attempt *attempt)
{
    sql_write(store,
              "UPDATE submissions SET handed_in = nullif(?, 0), marked_late = ?, withdrawn = ?"
              " WHERE id = ?",
              VALUES(INTEGER(attempt->handed_in), INTEGER(attempt->marked_late),
                     INTEGER(attempt->withdrawn), INTEGER(attempt->id)));
}

int64_t submission_rows_find_undated(struct store *store, int64_t student, int64_t files)
{
    return sql_integer(store,
                       "SELECT max(id) FROM submissions WHERE student = ?2 AND handed_in ISNULL"
                       " AND withdrawn = 0 AND fingerprint = " FINGERPRINT,
                       VALUES(INTEGER(files), INTEGER(student)));
}

/* Two ranges of the index, so that a student's own copies are never walked. */
#define SAME_FILES \
    "SELECT student FROM submissions WHERE withdrawn = 0 AND fingerprint = own.fingerprint"
#define EARLIER_STUDENTS SAME_FILES " AND student < own.student"
#define LATER_STUDENTS SAME_FILES " AND student > own.student"

int64_t submission_rows_find_same_files(struct store *store, int64_t student)
{
    return sql_integer(store,
                       "SELECT id FROM submissions own WHERE student = ? AND NOT withdrawn"
                       " AND (EXISTS (" EARLIER_STUDENTS ") OR EXISTS (" LATER_STUDENTS "))"
                       " ORDER BY id DESC LIMIT 1",
                       VALUES(INTEGER(student)));
}

json_t *submission_rows_list_same_files(struct store *store, int64_t id)
{
    return sql_rows(store,
                    "SELECT user FROM submissions own CROSS JOIN students WHERE own.id = ?"
                    " AND (students.id IN (" EARLIER_STUDENTS " LIMIT 16)"
                    " OR students.id IN (" LATER_STUDENTS " LIMIT 16)) ORDER BY user",
                    VALUES(INTEGER(id)));
}

struct submission_rows submission_rows_find(struct store *store, int64_t id)
{
    return decode_submissions(
        store, sql_rows(store, SELECT_SUBMISSIONS " WHERE s.id = ?", VALUES(INTEGER(id))));
}

struct submission_rows submission_rows_list(struct store *store, const char *assignment,
                                            const char *user, int64_t after_id)
{
    const struct sql_value *values =
        VALUES(TEXT(assignment), TEXT(user), INTEGER(after_id), INTEGER(SUBMISSION_ROWS_PER_PAGE));
    const char *ones_own = SELECT_SUBMISSIONS " WHERE (?1 ISNULL OR a.name = ?1) AND user = ?2"
                                              " AND +s.id > ?3 ORDER BY +s.id LIMIT ?4";
    const char *everyones = SELECT_SUBMISSIONS " WHERE (?1 ISNULL OR +a.name = ?1) AND s.id > ?3"
                                               " ORDER BY s.id LIMIT ?4";
    return decode_submissions(store, sql_rows(store, user ? ones_own : everyones, values));
}

/* Of the student ?1, with the jobs that hold once the connection ?2 has applied its rejudge. */
#define FROM_ATTEMPTS                                                                       \
    " FROM submissions s JOIN jobs ON jobs.id = iif(?2 = 0, s.job, coalesce("               \
    "  (SELECT job FROM sound_proposals WHERE submission = s.id AND +holder = ?2), s.job))" \
    " JOIN judgements ON judgements.job = jobs.id WHERE student = ?1 ORDER BY s.id"

static size_t count_attempts(struct store *store, int64_t student)
{
    return (size_t)sql_integer(store, "SELECT count(*) FROM submissions WHERE student = ?",
                               VALUES(INTEGER(student)));
}

bool submission_rows_has_many(struct store *store, int64_t student)
{
    return count_attempts(store, student) > SUMMARIES_PER_TURN;
}

bool submission_rows_preload_attempts(struct store *store, int64_t student, int64_t holder)
{
    size_t parsed = 0;
    sqlite3_stmt *row = sql_query(store, "SELECT jobs.id, summary" FROM_ATTEMPTS,
                                  VALUES(INTEGER(student), INTEGER(holder)));
    while (parsed < SUMMARIES_PER_TURN && sql_next(store, row)) {
        int64_t job = sql_column_integer(store, row, 0);
        bool known = sql_find_cached_json(store, job) != NULL;
        json_auto_t *summaries = sql_column_cached_json(store, row, 1, job);
        parsed += summaries && !known;
    }
    sqlite3_reset(row);
    return parsed < SUMMARIES_PER_TURN;
}

struct attempt_rows submission_rows_attempts(struct store *store, int64_t student, int64_t holder)
{
    size_t most = count_attempts(store, student);
    struct attempt_rows rows = {.items = memory_new(most, sizeof *rows.items),
                                .sources = memory_new(most, sizeof *rows.sources),
                                .stored = json_array()};
    sqlite3_stmt *row =
        sql_query(store,
                  "SELECT s.id, received, coalesce(handed_in, 0), marked_late, withdrawn, summary,"
                  " s.files, imported, adjustments, jobs.id, site_time" FROM_ATTEMPTS " LIMIT ?3",
                  VALUES(INTEGER(student), INTEGER(holder), INTEGER(most)));
    while (sql_next(store, row))
        read_attempt(store, row, &rows);
    return rows;
}

int64_t submission_rows_count_stale(struct store *store, int64_t assignment)
{
    return sql_integer(store,
                       "SELECT count(*) FROM assignments a JOIN students ON assignment = a.id"
                       " JOIN submissions ON student = students.id JOIN judgements j USING (job)"
                       " WHERE a.id = ? AND j.revision < a.revision"
                       " AND NOT submissions.withdrawn",
                       VALUES(INTEGER(assignment)));
}

bool submission_rows_any(struct store *store, int64_t assignment)
{
    return sql_integer(store,
                       "SELECT 1 FROM students JOIN submissions ON student = students.id"
                       " WHERE assignment = ? LIMIT 1",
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
