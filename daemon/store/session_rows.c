#include "store/session_rows.h"

#include <string.h>

#include "base/text.h"
#include "store/sql.h"

static bool are_moves(const char *packed, size_t count, int pegs)
{
    for (size_t i = 0; i < count; i++) {
        struct move move = move_unpack((uint8_t)packed[i]);
        if (move.from >= pegs || move.to >= pegs || move.from == move.to)
            return false;
    }
    return true;
}

#define SELECT_SESSION                                                                      \
    "SELECT id, created, updated, pegs, start, goal, allow, position, moves, first_wasted," \
    " rejected, undos, hints, revision, tail, optimum, remaining, lab_start FROM sessions"

enum {
    ID,
    CREATED,
    UPDATED,
    PEGS,
    START,
    GOAL,
    ALLOW,
    POSITION,
    MOVES,
    FIRST_WASTED,
    REJECTED,
    UNDOS,
    HINTS,
    REVISION,
    TAIL,
    OPTIMUM,
    REMAINING,
    LAB_START
};

static const char *text_of(struct store *store, sqlite3_stmt *row, int column)
{
    const char *text = sql_column_text(store, row, column);
    return text ? text : "";
}

static bool read_referee(struct store *store, sqlite3_stmt *stored, struct referee *referee)
{
    struct puzzle_spec spec = {
        .pegs = sqlite3_column_int(stored, PEGS),
        .from = text_of(store, stored, START),
        .to = text_of(store, stored, GOAL),
        .allow = text_of(store, stored, ALLOW),
    };
    struct puzzle puzzle, here;
    struct error ignored;
    if (!puzzle_init(&puzzle, &spec, &ignored))
        return false;
    spec.disks = puzzle.disks;
    spec.from = text_of(store, stored, POSITION);
    if (!puzzle_init(&here, &spec, &ignored))
        return false;
    referee_init(referee, &puzzle, NULL);
    if (search_applies(&puzzle))
        referee->optimum = (struct distance){(count_t)sqlite3_column_int64(stored, OPTIMUM), true};
    referee->board = here.start;
    referee->moves = (uint64_t)sqlite3_column_int64(stored, MOVES);
    referee->first_wasted = (uint64_t)sqlite3_column_int64(stored, FIRST_WASTED);
    return referee->moves <= LIMIT_SESSION_MOVES;
}

static bool read_tail(sqlite3_stmt *stored, struct session_row *row)
{
    const char *tail = (const char *)sqlite3_column_text(stored, TAIL);
    if (!tail)
        return true;
    row->tail_length = strlen(tail);
    if (row->tail_length > count_min(sizeof row->tail, row->referee.moves))
        return false;
    memcpy(row->tail, tail, row->tail_length);
    return are_moves(tail, row->tail_length, row->referee.puzzle.pegs);
}

static bool read_row(struct store *store, sqlite3_stmt *stored, struct session_row *row)
{
    *row = (struct session_row){
        .id = sqlite3_column_int64(stored, ID),
        .created = sqlite3_column_int64(stored, CREATED),
        .updated = sqlite3_column_int64(stored, UPDATED),
        .remaining = (unsigned)sqlite3_column_int64(stored, REMAINING),
        .rejected = (uint64_t)sqlite3_column_int64(stored, REJECTED),
        .undos = (uint64_t)sqlite3_column_int64(stored, UNDOS),
        .hints = (uint64_t)sqlite3_column_int64(stored, HINTS),
        .revision = (uint64_t)sqlite3_column_int64(stored, REVISION),
        .lab_start = sqlite3_column_int64(stored, LAB_START),
    };
    if (read_referee(store, stored, &row->referee) && read_tail(stored, row))
        return true;
    store_fail_damaged(store, "a session's row makes no sense");
    return false;
}

bool session_rows_find(struct store *store, uint32_t owner, const char *name,
                       struct session_row *row)
{
    bool found = false;
    sqlite3_stmt *stored = sql_query(store, SELECT_SESSION " WHERE owner = ? AND name = ?",
                                     VALUES(INTEGER(owner), TEXT(name)));
    while (sql_next(store, stored))
        found = read_row(store, stored, row);
    row->owner = owner;
    text_format(row->name, sizeof row->name, "%s", name);
    return found;
}

static void forget_resumed(struct store *store, uint32_t owner)
{
    sql_write(store, "UPDATE sessions SET resumed = 0 WHERE owner = ? AND resumed = 1",
              VALUES(INTEGER(owner)));
}

void session_rows_resume(struct store *store, const struct session_row *row)
{
    forget_resumed(store, row->owner);
    sql_write(store, "UPDATE sessions SET resumed = 1 WHERE id = ?", VALUES(INTEGER(row->id)));
}

void session_rows_join_lab(struct store *store, const struct session_row *row)
{
    sql_write(store, "UPDATE sessions SET lab_start = ?, hints = ?, undos = ? WHERE id = ?",
              VALUES(INTEGER(row->lab_start), INTEGER(row->hints), INTEGER(row->undos),
                     INTEGER(row->id)));
}

void session_rows_insert(struct store *store, struct session_row *row)
{
    const struct puzzle *puzzle = &row->referee.puzzle;
    char start[POSITION_SIZE], goal[POSITION_SIZE], allow[ALLOW_TEXT_SIZE];
    forget_resumed(store, row->owner);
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
    *sessions = *moves = 0;
    sqlite3_stmt *row = sql_query(
        store, "SELECT count(*), sum(moves) FROM sessions WHERE owner = ?", VALUES(INTEGER(owner)));
    while (sql_next(store, row)) {
        *sessions = (uint64_t)sqlite3_column_int64(row, 0);
        *moves = (uint64_t)sqlite3_column_int64(row, 1);
    }
}

/* The query must have a LIMIT that `keys` has room for. */
static size_t read_keys(struct store *store, const char *query, const struct sql_value *values,
                        struct session_key *keys)
{
    size_t count = 0;
    for (sqlite3_stmt *row = sql_query(store, query, values); sql_next(store, row);) {
        struct session_key *key = &keys[count++];
        key->id = sqlite3_column_int64(row, 0);
        key->owner = (uint32_t)sqlite3_column_int64(row, 1);
        text_format(key->name, sizeof key->name, "%s", text_of(store, row, 2));
    }
    return count;
}

bool session_rows_newest(struct store *store, uint32_t owner, struct session_key *key)
{
    return read_keys(store,
                     "SELECT id, owner, name FROM sessions WHERE owner = ?"
                     " ORDER BY resumed DESC, id DESC LIMIT 1",
                     VALUES(INTEGER(owner)), key) > 0;
}

bool session_rows_find_in_lab(struct store *store, uint32_t owner, int64_t lab_start,
                              struct session_key *key)
{
    return read_keys(
               store,
               "SELECT id, owner, name FROM sessions WHERE lab_start = ? AND owner = ? LIMIT 1",
               VALUES(INTEGER(lab_start), INTEGER(owner)), key) > 0;
}

size_t session_rows_list(struct store *store, uint32_t user, int64_t since, int64_t after_id,
                         struct session_key page[LIMIT_PAGE_ROWS])
{
    return read_keys(
        store,
        "SELECT id, owner, name FROM sessions WHERE owner = ?1 AND id > ?3 AND updated >= ?2"
        " UNION ALL SELECT session, owner, name FROM shares JOIN sessions ON id = session"
        " WHERE user = ?1 AND session > ?3 AND updated >= ?2 ORDER BY 1 LIMIT ?4",
        VALUES(INTEGER(user), INTEGER(since), INTEGER(after_id), INTEGER(LIMIT_PAGE_ROWS)), page);
}

size_t session_rows_list_all(struct store *store, int64_t since, int64_t after_id,
                             struct session_key page[LIMIT_PAGE_ROWS])
{
    return read_keys(
        store,
        "SELECT id, owner, name FROM sessions WHERE updated >= ? AND id > ? ORDER BY id LIMIT ?",
        VALUES(INTEGER(since), INTEGER(after_id), INTEGER(LIMIT_PAGE_ROWS)), page);
}

enum access session_rows_access(struct store *store, int64_t id, uint32_t user)
{
    return (enum access)sql_integer(store,
                                    "SELECT access FROM shares WHERE session = ? AND user = ?",
                                    VALUES(INTEGER(id), INTEGER(user)));
}

void session_rows_share(struct store *store, int64_t id, struct share share)
{
    if (share.access == ACCESS_NONE)
        sql_write(store, "DELETE FROM shares WHERE session = ? AND user = ?",
                  VALUES(INTEGER(id), INTEGER(share.user)));
    else
        sql_write(store, "INSERT OR REPLACE INTO shares VALUES (?, ?, ?)",
                  VALUES(INTEGER(id), INTEGER(share.user), INTEGER(share.access)));
}

size_t session_rows_shares(struct store *store, int64_t id,
                           struct share shares[LIMIT_SESSION_SHARES])
{
    size_t count = 0;
    sqlite3_stmt *row =
        sql_query(store, "SELECT user, access FROM shares WHERE session = ? ORDER BY user LIMIT ?",
                  VALUES(INTEGER(id), INTEGER(LIMIT_SESSION_SHARES)));
    while (sql_next(store, row))
        shares[count++] = (struct share){
            .user = (uint32_t)sqlite3_column_int64(row, 0),
            .access = sqlite3_column_int(row, 1) == ACCESS_PLAY ? ACCESS_PLAY : ACCESS_WATCH};
    return count;
}

#define DELETE_MOVES "DELETE FROM moves WHERE place >= ? AND place < ?"

/* Deleting 64 MiB takes too long for one turn. */
enum { SWEPT_MOVES = 256 << 10 };

static int64_t place_of(int64_t id, uint64_t skip)
{
    return (int64_t)((uint64_t)id << 32 | skip);
}

void session_rows_add_moves(struct store *store, int64_t id, uint64_t skip, const uint8_t *packed,
                            size_t count)
{
    const struct sql_value *range =
        VALUES(INTEGER(place_of(id, skip)), INTEGER(place_of(id, skip + count)));
    if (store->has_dropped_moves &&
        sql_write(store, "UPDATE dropped_moves SET first = max(first, ?2) WHERE session = ?1 >> 32",
                  range))
        sql_write(store, DELETE_MOVES, range);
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

/* Deletes a slice of a session's moves, from the place `first`, and notes what is left to do. */
static void drop_moves(struct store *store, int64_t id, int64_t first)
{
    int64_t next = first + SWEPT_MOVES;
    sql_write(store, DELETE_MOVES, VALUES(INTEGER(first), INTEGER(next)));
    sql_write(store, "DELETE FROM dropped_moves WHERE session = ?", VALUES(INTEGER(id)));
    store->has_dropped_moves |=
        sql_write(store,
                  "INSERT INTO dropped_moves SELECT ?, place FROM moves"
                  " WHERE place >= ? AND place < ? ORDER BY place LIMIT 1",
                  VALUES(INTEGER(id), INTEGER(next), INTEGER(place_of(id + 1, 0)))) > 0;
}

bool session_rows_sweep(struct store *store)
{
    if (!store->has_dropped_moves)
        return false;
    int64_t first = sql_integer(store, "SELECT first FROM dropped_moves LIMIT 1", NULL);
    if (first)
        drop_moves(store, first >> 32, first);
    return store->has_dropped_moves = first != 0;
}

void session_rows_keep_moves(struct store *store, int64_t id, uint64_t count)
{
    int64_t end = place_of(id, count);
    drop_moves(store, id, end);
    sql_write(store,
              "UPDATE moves SET packed = substr(packed, 1, ?1 - place)"
              " WHERE place = (SELECT max(place) FROM moves WHERE place < ?1)"
              " AND place + length(packed) > ?1",
              VALUES(INTEGER(end)));
}
