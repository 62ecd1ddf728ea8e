#include "store/session_rows.h"

#include <string.h>

#include "base/text.h"
#include "store/sql.h"
#include "wire/value.h"

static bool are_moves(const char *packed, size_t count, int pegs)
{
    for (size_t i = 0; i < count; i++) {
        struct move move = move_unpack((uint8_t)packed[i]);
        if (move.from >= pegs || move.to >= pegs || move.from == move.to)
            return false;
    }
    return true;
}

static bool read_referee(const json_t *stored, struct referee *referee)
{
    struct puzzle_spec spec = {
        .pegs = (int)value_integer(stored, "pegs"),
        .from = value_text(stored, "start"),
        .to = value_text(stored, "goal"),
        .allow = value_text(stored, "allow"),
    };
    struct puzzle puzzle, here;
    struct error ignored;
    if (!puzzle_init(&puzzle, &spec, &ignored))
        return false;
    spec.disks = puzzle.disks;
    spec.from = value_text(stored, "position");
    if (!puzzle_init(&here, &spec, &ignored))
        return false;
    referee_init(referee, &puzzle, NULL);
    if (search_applies(&puzzle))
        referee->optimum = (struct distance){(count_t)value_integer(stored, "optimum"), true};
    referee->board = here.start;
    referee->moves = (uint64_t)value_integer(stored, "moves");
    referee->first_wasted = (uint64_t)value_integer(stored, "first_wasted");
    return referee->moves <= LIMIT_SESSION_MOVES;
}

bool session_rows_find(struct store *store, uint32_t owner, const char *name,
                       struct session_row *row)
{
    json_auto_t *stored = sql_row(store, "SELECT * FROM sessions WHERE owner = ? AND name = ?",
                                  VALUES(INTEGER(owner), TEXT(name)));
    if (!stored)
        return false;
    *row = (struct session_row){
        .id = value_integer(stored, "id"),
        .owner = owner,
        .created = value_integer(stored, "created"),
        .updated = value_integer(stored, "updated"),
        .remaining = (unsigned)value_integer(stored, "remaining"),
        .rejected = (uint64_t)value_integer(stored, "rejected"),
        .undos = (uint64_t)value_integer(stored, "undos"),
        .hints = (uint64_t)value_integer(stored, "hints"),
        .revision = (uint64_t)value_integer(stored, "revision"),
        .tail_length = strlen(value_text(stored, "tail")),
    };
    text_format(row->name, sizeof row->name, "%s", name);
    const char *tail = value_text(stored, "tail");
    if (!read_referee(stored, &row->referee) ||
        row->tail_length > count_min(sizeof row->tail, row->referee.moves) ||
        !are_moves(tail, row->tail_length, row->referee.puzzle.pegs)) {
        store_fail_damaged(store, "a session's row makes no sense");
        return false;
    }
    memcpy(row->tail, tail, row->tail_length);
    return true;
}

void session_rows_insert(struct store *store, struct session_row *row)
{
    const struct puzzle *puzzle = &row->referee.puzzle;
    char start[POSITION_SIZE], goal[POSITION_SIZE], allow[ALLOW_TEXT_SIZE];
    row->id = sql_insert(
        store,
        "INSERT INTO sessions (owner, name, created, updated, pegs, start, position, goal, allow,"
        " optimum, remaining) VALUES (?1, ?2, ?3, ?3, ?4, ?5, ?5, ?6, ?7, ?8, ?8)",
        VALUES(INTEGER(row->owner), TEXT(row->name), INTEGER(row->created), INTEGER(puzzle->pegs),
               TEXT(board_format(&puzzle->start, start)), TEXT(puzzle_format_goal(puzzle, goal)),
               TEXT(puzzle_format_allow(puzzle, allow)), INTEGER(row->remaining)));
}

void session_rows_update(struct store *store, const struct session_row *row)
{
    char position[POSITION_SIZE];
    /* SQLite overwrites a row in place if its size stays. Zeros pad it, and are no move. */
    uint8_t tail[SESSION_TAIL_MOVES] = {0};
    memcpy(tail, row->tail, row->tail_length);
    sql_write(
        store,
        "UPDATE sessions SET updated = ?, position = ?, moves = ?, first_wasted = ?,"
        " rejected = ?, undos = ?, hints = ?, revision = ?, tail = ?, remaining = ? WHERE id = ?",
        VALUES(INTEGER(row->updated), TEXT(board_format(&row->referee.board, position)),
               INTEGER(row->referee.moves), INTEGER(row->referee.first_wasted),
               INTEGER(row->rejected), INTEGER(row->undos), INTEGER(row->hints),
               INTEGER(row->revision), BLOB(tail, sizeof tail), INTEGER(row->remaining),
               INTEGER(row->id)));
}

void session_rows_delete(struct store *store, int64_t id)
{
    session_rows_keep_moves(store, id, 0);
    sql_write(store, "DELETE FROM sessions WHERE id = ?", VALUES(INTEGER(id)));
}

int64_t session_rows_last_id(struct store *store)
{
    return sql_integer(store, "SELECT seq FROM sqlite_sequence WHERE name = 'sessions'", NULL);
}

void session_rows_usage(struct store *store, uint32_t owner, uint64_t *sessions, uint64_t *moves)
{
    json_auto_t *usage = sql_row(
        store, "SELECT count(*) AS sessions, sum(moves) AS moves FROM sessions WHERE owner = ?",
        VALUES(INTEGER(owner)));
    *sessions = (uint64_t)value_integer(usage, "sessions");
    *moves = (uint64_t)value_integer(usage, "moves");
}

json_t *session_rows_newest(struct store *store, uint32_t owner)
{
    return sql_row(store, "SELECT name FROM sessions WHERE owner = ? ORDER BY id DESC LIMIT 1",
                   VALUES(INTEGER(owner)));
}

json_t *session_rows_list(struct store *store, uint32_t user, int64_t since, int64_t after_id)
{
    return sql_rows(
        store,
        "SELECT id, owner, name FROM sessions WHERE owner = ?1 AND id > ?3 AND updated >= ?2"
        " UNION ALL SELECT session, owner, name FROM shares JOIN sessions ON id = session"
        " WHERE user = ?1 AND session > ?3 AND updated >= ?2 ORDER BY 1 LIMIT ?4",
        VALUES(INTEGER(user), INTEGER(since), INTEGER(after_id), INTEGER(LIMIT_PAGE_ROWS)));
}

json_t *session_rows_list_all(struct store *store, int64_t since, int64_t after_id)
{
    return sql_rows(
        store,
        "SELECT id, owner, name FROM sessions WHERE updated >= ? AND id > ? ORDER BY id LIMIT ?",
        VALUES(INTEGER(since), INTEGER(after_id), INTEGER(LIMIT_PAGE_ROWS)));
}

static int64_t place_of(int64_t id, uint64_t skip)
{
    return (int64_t)((uint64_t)id << 32 | skip);
}

void session_rows_add_moves(struct store *store, int64_t id, uint64_t skip, const uint8_t *packed,
                            size_t count)
{
    sql_write(store, "INSERT INTO moves VALUES (?, ?)",
              VALUES(INTEGER(place_of(id, skip)), BLOB(packed, count)));
}

void session_rows_read_moves(struct store *store, int64_t id, uint64_t skip, size_t count,
                             struct buffer *packed)
{
    size_t start = packed->length;
    int64_t first = place_of(id, skip), end = first + (int64_t)count;
    sqlite3_stmt *chunk =
        sql_query(store,
                  "SELECT substr(packed, max(?1 - place, 0) + 1, ?2 - max(place, ?1)) FROM moves"
                  " WHERE place >= (SELECT max(place) FROM moves WHERE place <= ?1) AND place < ?2"
                  " ORDER BY place",
                  VALUES(INTEGER(first), INTEGER(end)));
    while (sql_next(store, chunk)) {
        const void *bytes = sqlite3_column_blob(chunk, 0);
        buffer_append(packed, bytes, (size_t)sqlite3_column_bytes(chunk, 0));
    }
    if (packed->length - start != count || !are_moves(packed->data + start, count, MAX_PEGS)) {
        store_fail_damaged(store, "a session's moves are missing");
        packed->length = start;
    }
}

void session_rows_keep_moves(struct store *store, int64_t id, uint64_t count)
{
    int64_t end = place_of(id, count);
    sql_write(store, "DELETE FROM moves WHERE place >= ? AND place < ?",
              VALUES(INTEGER(end), INTEGER(place_of(id + 1, 0))));
    sql_write(store,
              "UPDATE moves SET packed = substr(packed, 1, ?1 - place)"
              " WHERE place = (SELECT max(place) FROM moves WHERE place < ?1)"
              " AND place + length(packed) > ?1",
              VALUES(INTEGER(end)));
}
