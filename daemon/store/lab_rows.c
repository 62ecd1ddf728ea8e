#include "store/lab_rows.h"

#include "base/buffer.h"
#include "store/sql.h"
#include "wire/codec.h"

static void copy_text(struct store *store, sqlite3_stmt *row, int column, char *out, size_t size)
{
    const char *text = sql_column_text(store, row, column);
    snprintf(out, size, "%s", text ? text : "");
}

void lab_rows_put_puzzles(struct store *store, const struct assignment_row *row)
{
    const struct assignment *lab = &row->assignment;
    sql_write(store, "DELETE FROM lab_puzzles WHERE assignment = ?", VALUES(INTEGER(row->id)));
    for (size_t i = 0; lab->is_lab && i < lab->group_count; i++)
        sql_write(store, "INSERT INTO lab_puzzles VALUES (?, ?, ?, ?)",
                  VALUES(INTEGER(row->id), INTEGER(lab->groups[i].fingerprint), INTEGER(i + 1),
                         INTEGER(lab->groups[i].hints)));
}

bool lab_rows_any_started(struct store *store, int64_t assignment)
{
    return sql_integer(store, "SELECT 1 FROM lab_starts WHERE assignment = ? LIMIT 1",
                       VALUES(INTEGER(assignment)));
}

bool lab_rows_any_finished(struct store *store, int64_t assignment, int64_t fingerprint)
{
    return sql_integer(
        store,
        "SELECT 1 FROM lab_starts WHERE assignment = ? AND fingerprint = ? AND best > 0 LIMIT 1",
        VALUES(INTEGER(assignment), INTEGER(fingerprint)));
}

void lab_rows_insert_start(struct store *store, int64_t student, struct lab_start *start,
                           const struct puzzle *puzzle)
{
    json_auto_t *encoded = codec_encode_puzzle(puzzle);
    start->id = sql_insert(
        store,
        "INSERT INTO lab_starts (assignment, student, fingerprint, name, started, disks, puzzle)"
        " SELECT assignment, id, ?2, ?3, ?4, ?5, ?6 FROM students WHERE id = ?1",
        VALUES(INTEGER(student), INTEGER(start->puzzle.fingerprint), TEXT(start->puzzle.name),
               INTEGER(start->started), INTEGER(puzzle->disks), JSON(encoded)));
}

void lab_rows_update_start(struct store *store, const struct session_row *session)
{
    sql_write(
        store, "UPDATE lab_starts SET hints = ?, undos = ? WHERE id = ?",
        VALUES(INTEGER(session->hints), INTEGER(session->undos), INTEGER(session->lab_start)));
}

struct lab_place lab_rows_place(struct store *store, int64_t start)
{
    struct lab_place place = {0};
    sqlite3_stmt *row = sql_query(
        store,
        "SELECT a.name, s.name, p.place, p.hints, s.best,"
        " (SELECT count(*) FROM lab_puzzles WHERE assignment = a.id),"
        " (SELECT count(*) FROM lab_starts own CROSS JOIN lab_puzzles"
        "  USING (assignment, fingerprint) WHERE own.student = s.student AND own.best > 0)"
        " FROM lab_starts s JOIN assignments a ON a.id = s.assignment LEFT JOIN lab_puzzles p"
        " ON p.assignment = a.id AND p.fingerprint = s.fingerprint WHERE s.id = ?",
        VALUES(INTEGER(start)));
    while (sql_next(store, row)) {
        place = (struct lab_place){.place = sqlite3_column_int64(row, 2),
                                   .hints_allowed = sqlite3_column_int(row, 3),
                                   .best = sql_column_integer(store, row, 4),
                                   .total = sql_column_integer(store, row, 5),
                                   .finished = sql_column_integer(store, row, 6)};
        copy_text(store, row, 0, place.assignment, sizeof place.assignment);
        copy_text(store, row, 1, place.puzzle, sizeof place.puzzle);
    }
    return place;
}

/* The first finish with each verdict is the earliest, so no deadline can make another earn more. */
static void make_room(struct store *store, int64_t start)
{
    sql_write(store,
              "DELETE FROM finishes AS newest"
              " WHERE id = (SELECT max(id) FROM finishes WHERE start = ?1)"
              " AND (SELECT count(*) FROM finishes WHERE start = ?1) >= ?2"
              " AND EXISTS (SELECT 1 FROM finishes WHERE start = ?1 AND id < newest.id"
              "  AND verdict = newest.verdict)",
              VALUES(INTEGER(start), INTEGER(LIMIT_LAB_FINISHES)));
}

void lab_rows_insert_finish(struct store *store, const struct session_row *session,
                            const struct finish *finish, const char *packed)
{
    make_room(store, session->lab_start);
    sql_write(store,
              "INSERT INTO finishes (start, assignment, owner, verdict, moves, optimum, hints,"
              " undos, seconds, received, packed) SELECT id, assignment, ?2, ?3, ?4, ?5, ?6, ?7,"
              " max(?8 - started, 0), ?8, ?9 FROM lab_starts WHERE id = ?1",
              VALUES(INTEGER(session->lab_start), INTEGER(session->owner),
                     TEXT(verdict_name(finish->verdict)), INTEGER(finish->moves),
                     INTEGER(finish->optimum), INTEGER(finish->hints), INTEGER(finish->undos),
                     INTEGER(finish->received), BLOB(packed, finish->moves)));
    sql_write(store, "UPDATE lab_starts SET best = ? WHERE id = ?",
              VALUES(INTEGER(finish->moves), INTEGER(session->lab_start)));
}

/* From the first two columns. */
static struct lab_puzzle read_puzzle(struct store *store, sqlite3_stmt *row)
{
    struct lab_puzzle puzzle = {.fingerprint = sql_column_integer(store, row, 0)};
    copy_text(store, row, 1, puzzle.name, sizeof puzzle.name);
    return puzzle;
}

#define SELECT_FINISHES                                                                     \
    "SELECT fingerprint, s.name, f.id, verdict, moves, optimum, f.hints, f.undos, seconds," \
    " received"
#define FROM_STARTS " FROM lab_starts s CROSS JOIN finishes f ON f.start = s.id"

static struct finish read_finish(struct store *store, sqlite3_stmt *row)
{
    struct finish finish = {.puzzle = read_puzzle(store, row),
                            .id = sql_column_integer(store, row, 2),
                            .verdict = verdict_from_name(sql_column_text(store, row, 3)),
                            .moves = sql_column_integer(store, row, 4),
                            .optimum = sql_column_integer(store, row, 5),
                            .hints = sql_column_integer(store, row, 6),
                            .undos = sql_column_integer(store, row, 7),
                            .seconds = sql_column_integer(store, row, 8),
                            .received = sql_column_integer(store, row, 9)};
    if (!verdict_is_solved(finish.verdict))
        store_fail_damaged(store, "a stored finish is not solved");
    return finish;
}

static struct lab_record read_finishes(struct store *store, sqlite3_stmt *row)
{
    struct buffer finishes = {0};
    while (sql_next(store, row)) {
        struct finish finish = read_finish(store, row);
        buffer_append(&finishes, &finish, sizeof finish);
    }
    return (struct lab_record){.finish_count = finishes.length / sizeof(struct finish),
                               .finishes = (void *)finishes.data};
}

static void read_starts(struct store *store, int64_t student, struct lab_record *record)
{
    struct buffer starts = {0};
    sqlite3_stmt *row = sql_query(
        store,
        "SELECT fingerprint, name, id, started, hints, undos FROM lab_starts WHERE student = ?",
        VALUES(INTEGER(student)));
    for (; sql_next(store, row); record->start_count++) {
        struct lab_start start = {.puzzle = read_puzzle(store, row),
                                  .id = sql_column_integer(store, row, 2),
                                  .started = sql_column_integer(store, row, 3),
                                  .hints = sql_column_integer(store, row, 4),
                                  .undos = sql_column_integer(store, row, 5)};
        buffer_append(&starts, &start, sizeof start);
    }
    record->starts = (void *)starts.data;
}

struct lab_record lab_rows_record(struct store *store, int64_t student)
{
    struct lab_record record =
        read_finishes(store, sql_query(store,
                                       SELECT_FINISHES FROM_STARTS
                                       " WHERE student = ? ORDER BY fingerprint, f.id",
                                       VALUES(INTEGER(student))));
    read_starts(store, student, &record);
    return record;
}

struct lab_record lab_rows_record_of_start(struct store *store, int64_t start)
{
    return read_finishes(
        store, sql_query(store, SELECT_FINISHES FROM_STARTS " WHERE s.id = ? ORDER BY f.id",
                         VALUES(INTEGER(start))));
}

#define SELECT_FINISH_ROWS                                                                     \
    SELECT_FINISHES ", s.id, a.name, user FROM finishes f JOIN lab_starts s ON s.id = f.start" \
                    " JOIN students ON students.id = student"                                  \
                    " JOIN assignments a ON a.id = s.assignment"

/* The query must have a LIMIT that `rows` has room for. */
static size_t read_finish_rows(struct store *store, const char *query,
                               const struct sql_value *values, struct finish_row *rows)
{
    size_t count = 0;
    for (sqlite3_stmt *row = sql_query(store, query, values); sql_next(store, row);) {
        struct finish_row *next = &rows[count++];
        next->finish = read_finish(store, row);
        next->start = sql_column_integer(store, row, 10);
        copy_text(store, row, 11, next->assignment, sizeof next->assignment);
        copy_text(store, row, 12, next->user, sizeof next->user);
    }
    return count;
}

bool lab_rows_find_finish(struct store *store, int64_t id, struct finish_row *row)
{
    return read_finish_rows(store, SELECT_FINISH_ROWS " WHERE f.id = ? LIMIT 1",
                            VALUES(INTEGER(id)), row) > 0;
}

size_t lab_rows_list_finishes(struct store *store, int64_t assignment, const char *user,
                              int64_t after_id, struct finish_row page[FINISH_ROWS_PER_PAGE])
{
    const char *ones_own = SELECT_FINISH_ROWS " WHERE students.assignment = ?1 AND user = ?2"
                                              " AND +f.id > ?3 ORDER BY +f.id LIMIT ?4";
    const char *everyones =
        SELECT_FINISH_ROWS " WHERE f.assignment = ?1 AND f.id > ?3 ORDER BY f.id LIMIT ?4";
    return read_finish_rows(
        store, user ? ones_own : everyones,
        VALUES(INTEGER(assignment), TEXT(user), INTEGER(after_id), INTEGER(FINISH_ROWS_PER_PAGE)),
        page);
}

json_t *lab_rows_moves(struct store *store, int64_t finish)
{
    return sql_row(store,
                   "SELECT disks, puzzle AS \"puzzle{}\", packed FROM finishes f"
                   " JOIN lab_starts s ON s.id = f.start WHERE f.id = ?",
                   VALUES(INTEGER(finish)));
}

uint64_t lab_rows_bytes(struct store *store, uint32_t owner)
{
    return (uint64_t)sql_integer(store, "SELECT sum(moves) FROM finishes WHERE owner = ?",
                                 VALUES(INTEGER(owner)));
}
