#include "sessions/session.h"

#include <string.h>

#include "wire/codec.h"
#include "wire/value.h"

/* Bounds what undoing one move has to rewrite. */
enum { CHUNK_MOVES = 64 << 10 };

enum {
    BATCH_MOVES = 4 << 10,    /* the referee walks the batch with the first wasted move slowly */
    UNDONE_MOVES = 256 << 10, /* in one turn */
};

static uint64_t chunked_moves(const struct session_row *row)
{
    return row->referee.moves - row->tail_length;
}

/* The referee has already counted `moves`. */
static void record(struct session_row *row, struct store *store, const struct move *moves,
                   size_t count)
{
    if (row->tail_length + count <= sizeof row->tail) {
        for (size_t i = 0; i < count; i++)
            row->tail[row->tail_length++] = move_pack(moves[i]);
        return;
    }
    uint8_t chunk[CHUNK_MOVES];
    uint64_t skip = chunked_moves(row) - count;
    size_t length = row->tail_length;
    memcpy(chunk, row->tail, length);
    for (size_t done = 0; done < count; skip += length, length = 0) {
        while (done < count && length < sizeof chunk)
            chunk[length++] = move_pack(moves[done++]);
        session_rows_add_moves(store, row->id, skip, chunk, length);
    }
    row->tail_length = 0;
}

void session_release_search(struct session_row *row)
{
    if (row->referee.search)
        row->remaining = search_distance(row->referee.search, &row->referee.board);
    row->referee.search = NULL;
}

size_t session_play(struct session *session, struct store *store, const struct search *search,
                    const struct move *moves, size_t count)
{
    session->row.referee.search = search;
    size_t played = 0;
    while (played < count && !session->row.referee.fault)
        played += referee_play(&session->row.referee, moves + played,
                               (size_t)count_min(count - played, BATCH_MOVES));
    session_release_search(&session->row);
    record(&session->row, store, moves, played);
    session->row.rejected += played < count;
    session->account->stored_bytes += played;
    /* A session goes on after a refusal; rules_check() can say again what was wrong. */
    session->row.referee.fault = FAULT_NONE;
    return played;
}

void session_read_moves(const struct session *session, struct store *store, uint64_t skip,
                        size_t count, struct buffer *packed)
{
    const struct session_row *row = &session->row;
    uint64_t chunked = chunked_moves(row);
    if (skip < chunked) {
        size_t part = (size_t)count_min(count, chunked - skip);
        session_rows_read_moves(store, row->id, skip, part, packed);
        skip += part;
        count -= part;
    }
    if (count > 0)
        buffer_append(packed, row->tail + (skip - chunked), count);
}

static void take_back(struct board *board, struct store *store, const struct buffer *packed)
{
    for (size_t i = packed->length; i-- > 0;) {
        struct move move = move_unpack((uint8_t)packed->data[i]);
        uint64_t source = board->pegs[move.to];
        if (!source || board->pegs[move.from] & ((source & -source) - 1)) {
            store_fail_damaged(store, "a session's moves do not lead to its position");
            return;
        }
        board_shift(board, move.to, move.from);
    }
}

/* Works out a little more of the position before the last `count` moves. True once it is known. */
static bool walk_back(const struct session *session, struct store *store, uint64_t count,
                      struct progress *progress)
{
    const struct session_row *row = &session->row;
    if (!progress->done || progress->session != row->id || progress->revision != row->revision)
        *progress = (struct progress){
            .session = row->id, .revision = row->revision, .board = row->referee.board};
    size_t part = (size_t)count_min(count - progress->done, UNDONE_MOVES);
    progress->done += part;
    struct buffer packed = {0};
    session_read_moves(session, store, row->referee.moves - progress->done, part, &packed);
    take_back(&progress->board, store, &packed);
    buffer_deinit(&packed);
    return progress->done == count || store_has_failed(store);
}

bool session_undo(struct session *session, struct store *store, const struct search *search,
                  uint64_t count, struct progress *progress)
{
    struct session_row *row = &session->row;
    if (!walk_back(session, store, count, progress))
        return false;
    referee_rewind(&row->referee, &progress->board, count);
    if (count > row->tail_length)
        session_rows_keep_moves(store, row->id, row->referee.moves);
    row->tail_length -= (size_t)count_min(count, row->tail_length);
    row->undos += count;
    session->account->stored_bytes -= count;
    row->referee.search = search;
    session_release_search(row);
    return true;
}

void session_reset(struct session *session, struct store *store)
{
    struct session_row *row = &session->row;
    session->account->stored_bytes -= row->referee.moves;
    session_rows_keep_moves(store, row->id, 0);
    row->referee.board = row->referee.puzzle.start;
    row->referee.moves = row->referee.first_wasted = 0;
    if (search_applies(&row->referee.puzzle))
        row->remaining = (unsigned)row->referee.optimum.moves;
    row->tail_length = 0;
    row->rejected = 0;
    if (!row->lab_start)
        row->undos = row->hints = 0;
}

json_t *session_name_for(const struct session *session, const struct peer *peer)
{
    if (session->row.owner == peer->uid)
        return json_string(session->row.name);
    return json_sprintf("%s/%s", session->account->name, session->row.name);
}

static json_t *encode_lab(const struct lab_place *lab)
{
    return json_pack("{ss ss so sI sI so sb}", "assignment", lab->assignment, "puzzle", lab->puzzle,
                     "place", value_nullable_integer(lab->place), "total", (json_int_t)lab->total,
                     "finished", (json_int_t)lab->finished, "best",
                     value_nullable_integer(lab->best), "hints_allowed", lab->hints_allowed);
}

/* The distance to the goal tells a right move from a wrong one, just as a hint does. */
static bool hides_distance(const struct session *session, const struct peer *peer)
{
    const struct session_row *row = &session->row;
    return row->lab_start && !session->lab.hints_allowed &&
           (!peer->staff || peer->uid == row->owner) &&
           !puzzle_is_goal(&row->referee.puzzle, &row->referee.board);
}

static void make_report(const struct session *session, const struct peer *peer,
                        struct report *report)
{
    const struct referee *referee = &session->row.referee;
    if (hides_distance(session, peer)) {
        referee_report_knowing(referee, (struct distance){COUNT_UNKNOWN, false}, NULL, report);
        report->first_wasted = 0;
    } else if (search_applies(&referee->puzzle)) {
        referee_report_knowing(referee, (struct distance){session->row.remaining, true}, NULL,
                               report);
    } else {
        referee_report(referee, NULL, report);
    }
}

json_t *session_describe(const struct session *session, const struct peer *peer)
{
    const struct session_row *row = &session->row;
    struct report report;
    make_report(session, peer, &report);
    json_t *encoded = codec_encode_report(&report);
    json_object_update_new(
        encoded, json_pack("{sI sI sI sI}", "rejected", (json_int_t)row->rejected, "undos",
                           (json_int_t)row->undos, "hints", (json_int_t)row->hints, "revision",
                           (json_int_t)row->revision));
    json_object_update_new(
        encoded, json_pack("{so ss sI sI}", "session", session_name_for(session, peer), "owner",
                           session->account->name, "created", (json_int_t)row->created, "updated",
                           (json_int_t)row->updated));
    if (row->lab_start)
        json_object_set_new(encoded, "lab", encode_lab(&session->lab));
    return encoded;
}
