#include "store/student_rows.h"

#include <stdlib.h>

#include "base/memory.h"
#include "host/clock.h"
#include "store/sql.h"
#include "wire/value.h"

#define SELECT_STUDENTS                                                                \
    "SELECT id, user, site_id, extension, comment, site_lateness,"                     \
    " (SELECT CASE WHEN score NOT NULL THEN"                                           \
    "   json_object('score', score, 'why', why, 'by', author, 'created', created) END" \
    "  FROM overrides WHERE student = students.id ORDER BY overrides.id DESC LIMIT 1)" \
    " AS \"override{}\" FROM students WHERE assignment = ?"

/* Someone whose work was all withdrawn, as after a slip in their name, leaves the class. */
#define IS_IN_CLASS                                                      \
    "(extension NOT NULL OR comment NOT NULL"                            \
    " OR (SELECT score FROM overrides WHERE student = students.id"       \
    "  ORDER BY overrides.id DESC LIMIT 1) NOT NULL"                     \
    " OR (SELECT withdrawn FROM submissions WHERE student = students.id" \
    "  ORDER BY withdrawn LIMIT 1) IS NOT 1)"

void student_row_deinit(struct student_row *row)
{
    json_decref(row->stored);
}

void student_rows_deinit(struct student_rows *rows)
{
    free(rows->items);
    json_decref(rows->stored);
}

static void decode(struct store *store, const json_t *stored, struct student *student)
{
    struct error error;
    if (!grade_decode_student(student, stored, &error))
        store_fail_damaged(store, error.message);
    student->id = value_integer(stored, "id");
}

/* Takes over `stored`, which may be NULL. */
static struct student_row make_row(struct store *store, json_t *stored, const char *user)
{
    struct student_row row = {.stored = stored ? stored : json_string_nocheck(user)};
    if (stored)
        decode(store, stored, &row.student);
    else
        row.student.user = json_string_value(row.stored);
    return row;
}

struct student_row student_rows_find(struct store *store, int64_t assignment, const char *user)
{
    json_t *stored =
        sql_row(store, SELECT_STUDENTS " AND user = ?", VALUES(INTEGER(assignment), TEXT(user)));
    return make_row(store, stored, user);
}

struct student_row student_rows_find_by_site(struct store *store, int64_t assignment,
                                             const char *site_id)
{
    json_t *stored = sql_row(store, SELECT_STUDENTS " AND site_id = ?",
                             VALUES(INTEGER(assignment), TEXT(site_id)));
    return make_row(store, stored, "");
}

struct student_rows student_rows_list(struct store *store, int64_t assignment, int64_t after_id)
{
    json_t *stored =
        sql_rows(store, SELECT_STUDENTS " AND id > ? AND " IS_IN_CLASS " ORDER BY id LIMIT ?",
                 VALUES(INTEGER(assignment), INTEGER(after_id), INTEGER(LIMIT_PAGE_ROWS)));
    struct student_rows rows = {.count = json_array_size(stored), .stored = stored};
    rows.items = memory_new(rows.count, sizeof *rows.items);
    for (size_t i = 0; i < rows.count; i++)
        decode(store, json_array_get(stored, i), &rows.items[i]);
    return rows;
}

json_t *student_rows_names(struct store *store, int64_t after_id)
{
    return sql_rows(
        store, "SELECT id, user FROM students WHERE id > ? AND " IS_IN_CLASS " ORDER BY id LIMIT ?",
        VALUES(INTEGER(after_id), INTEGER(LIMIT_PAGE_ROWS)));
}

int64_t student_rows_put(struct store *store, int64_t assignment, const char *user,
                         const char *site_id)
{
    sql_write(store,
              "INSERT INTO students (assignment, user, site_id) VALUES (?1, ?2, ?3)"
              " ON CONFLICT (user, assignment) DO UPDATE SET site_id = coalesce(site_id, ?3)",
              VALUES(INTEGER(assignment), TEXT(user), TEXT(site_id)));
    return sql_integer(store, "SELECT id FROM students WHERE assignment = ? AND user = ?",
                       VALUES(INTEGER(assignment), TEXT(user)));
}

void student_rows_extend(struct store *store, int64_t id, int64_t deadline)
{
    sql_write(store, "UPDATE students SET extension = nullif(?2, 0) WHERE id = ?1",
              VALUES(INTEGER(id), INTEGER(deadline)));
}

void student_rows_comment(struct store *store, int64_t id, const char *comment)
{
    sql_write(store, "UPDATE students SET comment = ? WHERE id = ?",
              VALUES(TEXT(comment), INTEGER(id)));
}

void student_rows_note_lateness(struct store *store, int64_t id, const char *lateness)
{
    sql_write(store, "UPDATE students SET site_lateness = ? WHERE id = ?",
              VALUES(TEXT(lateness), INTEGER(id)));
}

void student_rows_override(struct store *store, int64_t id, double score, const char *why,
                           const char *by)
{
    sql_write(store,
              "INSERT INTO overrides (student, score, why, author, created)"
              " VALUES (?1, CASE WHEN ?2 >= 0 THEN ?2 END, ?3, ?4, ?5)",
              VALUES(INTEGER(id), REAL(score), TEXT(why), TEXT(by), INTEGER(clock_now())));
}

json_t *student_rows_overrides(struct store *store, int64_t id)
{
    return sql_rows(store,
                    "SELECT score, why, author AS \"by\", created FROM"
                    " (SELECT * FROM overrides WHERE student = ? ORDER BY id DESC LIMIT ?)"
                    " ORDER BY id",
                    VALUES(INTEGER(id), INTEGER(LIMIT_PAGE_ROWS)));
}
