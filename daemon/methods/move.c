/* The methods that play in a session. */
#include "base/memory.h"
#include "base/text.h"
#include "methods/access.h"
#include "methods/methods.h"
#include "notation/typed.h"
#include "puzzle/hint.h"
#include "wire/codec.h"

/* How many moves are read in one turn. */
enum { TYPED_SLICE = 64 << 10, PACKED_SLICE = 512 << 10 };

struct batch {
    struct move *moves; /* in the call's zone, or if they are many in the peer's progress */
    size_t count;
    bool whole; /* false if more are to be read in the next turn */
};

/* These two add up to `most` moves to the batch, from the byte `*offset`, which they advance. */

static bool read_packed(struct slice packed, uint64_t *offset, size_t most, struct batch *batch)
{
    size_t count = (size_t)count_min(most, packed.length - *offset);
    const uint8_t *bytes = (const uint8_t *)packed.bytes + *offset;
    struct move *moves = batch->moves + batch->count;
    for (size_t i = 0; i < count; i++)
        moves[i] = move_unpack(bytes[i]);
    batch->count += count;
    *offset += count;
    batch->whole = *offset == packed.length;
    return true;
}

static bool read_typed(struct slice text, uint64_t *offset, size_t most, struct batch *batch,
                       struct error *error)
{
    struct typed typed = {text.bytes + *offset, text.bytes + text.length};
    enum typed_result result = TYPED_MOVE;
    size_t end = batch->count + most;
    while (batch->count < end &&
           (result = typed_next(&typed, &batch->moves[batch->count], error)) == TYPED_MOVE)
        batch->count++;
    *offset = (uint64_t)(typed.at - text.bytes);
    batch->whole = result == TYPED_END;
    return result != TYPED_MALFORMED;
}

/* All of it is read before any is played, so that a typing mistake changes nothing. */
static bool read_batch(struct call *call, struct batch *batch)
{
    struct slice text = call_bytes(call, "moves"), packed = call_bytes(call, "packed");
    if (!text.bytes == !packed.bytes)
        return error_set(call->error, ERROR_USAGE, "session.move takes either 'moves' or 'packed'");

    struct progress *progress = &call->peer->progress;
    size_t room = packed.length + text.length / 2 + 1;
    size_t slice = packed.bytes ? PACKED_SLICE : TYPED_SLICE;
    bool many = room > slice + 1;
    if (many && !progress->moves)
        progress->moves = memory_new(room, sizeof *batch->moves);
    *batch = many ? (struct batch){progress->moves, progress->move_count}
                  : (struct batch){msgpack_zone_malloc(call->zone, room * sizeof *batch->moves)};
    if (!batch->moves)
        return error_set(call->error, "busy", "the daemon has no memory for so many moves");

    uint64_t *offset = many ? &progress->done : &(uint64_t){0};
    uint64_t start = *offset;
    size_t most = many ? slice : room;
    bool read = packed.bytes ? read_packed(packed, offset, most, batch)
                             : read_typed(text, offset, most, batch, call->error);
    if (many) {
        progress->move_count = batch->count;
        batch->whole &= *offset == start; /* playing them gets a turn of its own */
    }
    return read;
}

static bool check_room(struct call *call, struct session *session, size_t count)
{
    if (session->row.lab_start && session->row.referee.moves + count > LIMIT_LAB_MOVES)
        return error_set(call->error, "limit",
                         "a puzzle of a lab takes at most %d moves; start again with 'hanoi reset'",
                         LIMIT_LAB_MOVES);
    if (session->row.referee.moves + count > LIMIT_SESSION_MOVES)
        return error_set(call->error, "limit",
                         "a session holds at most %d moves; 'hanoi check' has no such limit",
                         LIMIT_SESSION_MOVES);
    uint64_t most = call->service->config->quota.stored_bytes;
    if (!call->peer->staff &&
        service_count_usage(call->service, session->account)->stored_bytes + count > most)
        return error_set(
            call->error, "limit",
            "these moves would go over your limit of %ju stored bytes: remove a session "
            "with 'hanoi rm'",
            (uintmax_t)most);
    return true;
}

static json_t *encode_refusal(const struct referee *referee, struct move move)
{
    char message[REPORT_TEXT_SIZE];
    enum fault fault = rules_check(&referee->puzzle, &referee->board, move);
    rules_explain(&referee->puzzle, &referee->board, move, 0, NULL, message, sizeof message);
    return json_pack("{ss si ss}", "reason", rules_reason(fault), "rule", rules_number(fault),
                     "message", message);
}

/* Packed directly and inline: building a tree would cost more than all the rest of the request. */
__attribute__((flatten)) static enum call_status reply_to_moves(struct call *call,
                                                                const struct session_row *row,
                                                                size_t applied,
                                                                const json_t *illegal)
{
    message_begin_reply(&call->peer->output, call->id);
    msgpack_packer packer = value_packer(&call->peer->output);
    msgpack_pack_map(&packer, 5);
    value_pack_string(&packer, "applied");
    msgpack_pack_uint64(&packer, applied);
    value_pack_string(&packer, "moves");
    msgpack_pack_uint64(&packer, row->referee.moves);
    value_pack_string(&packer, "revision");
    msgpack_pack_uint64(&packer, row->revision);
    value_pack_string(&packer, "verdict");
    value_pack_string(&packer, verdict_name(referee_verdict(&row->referee)));
    value_pack_string(&packer, "illegal");
    value_write(&call->peer->output, illegal);
    return CALL_REPLIED;
}

static void announce(struct call *call, struct session *session, struct event event)
{
    event.by = call->peer;
    session_cache_mark_changed(call->service->sessions, session);
    subscriptions_notify(&call->service->subscriptions, session, &event);
}

static bool get_search(struct call *call, const struct session *session,
                       const struct search **search)
{
    return search_cache_get(call->service->searches, &session->row.referee.puzzle, search);
}

static enum call_status play(struct call *call)
{
    struct batch batch = {0};
    struct session *session = access_find_session_to_change(call);
    if (!session || !read_batch(call, &batch))
        return CALL_FAILED;
    if (!batch.whole)
        return call_continue(call);
    if (!check_room(call, session, batch.count))
        return CALL_FAILED;

    const struct search *search;
    if (!get_search(call, session, &search))
        return CALL_DEFERRED;
    struct finish finish = {0};
    if (session->row.lab_start && !finish_prepare(call, session, batch.moves, batch.count, &finish))
        return CALL_FAILED;
    size_t applied = session_play(session, call->service->store, search, batch.moves, batch.count);
    if (finish.moves)
        finish_record(call, session, &finish);
    json_auto_t *illegal =
        applied < batch.count ? encode_refusal(&session->row.referee, batch.moves[applied]) : NULL;
    if (batch.count > 0)
        announce(call, session,
                 (struct event){.name = illegal ? "refused" : "move",
                                .played = batch.moves,
                                .played_count = applied,
                                .illegal = illegal});
    return reply_to_moves(call, &session->row, applied, illegal);
}

/* A lab keeps count of them even if the session is removed. */
static void store_hints_and_undos(struct call *call, const struct session *session)
{
    if (session->row.lab_start)
        lab_rows_update_start(call->service->store, &session->row);
}

static enum call_status undo(struct call *call)
{
    struct session *session = access_find_session_to_change(call);
    if (!session)
        return CALL_FAILED;
    uint64_t count = call_integer(call, "count", 1), moves = session->row.referee.moves;
    if (count == 0)
        return call_fail(call, ERROR_USAGE, "the number of moves to undo must be at least 1");
    if (count > moves)
        return call_fail(call, "nothing-to-undo",
                         "cannot undo %ju move%s: the session has only %ju", (uintmax_t)count,
                         text_plural(count), (uintmax_t)moves);
    const struct search *search;
    if (!get_search(call, session, &search))
        return CALL_DEFERRED;
    if (!session_undo(session, call->service->store, search, count, &call->peer->progress))
        return call_continue(call);
    store_hints_and_undos(call, session);
    announce(call, session, (struct event){.name = "undo"});
    return call_reply(call, session_describe(session, call->peer));
}

void move_reset(struct call *call, struct session *session)
{
    session_reset(session, call->service->store);
    announce(call, session, (struct event){.name = "reset"});
}

static enum call_status reset(struct call *call)
{
    struct session *session = access_find_session_to_change(call);
    if (!session)
        return CALL_FAILED;
    move_reset(call, session);
    return call_reply(call, session_describe(session, call->peer));
}

static json_t *encode_hint(const struct hint *hint, const struct labels *labels)
{
    struct move move = hint->move;
    json_t *encoded = codec_encode_move(move);
    json_object_set_new(encoded, "move", json_sprintf("%c%c", 'A' + move.from, 'A' + move.to));
    json_object_set_new(encoded, "message",
                        json_sprintf("Move disk %d from %s to %s. %s", move.disk,
                                     labels_name(labels, move.from), labels_name(labels, move.to),
                                     hint->why));
    return encoded;
}

static enum call_status suggest(struct call *call)
{
    struct session *session = access_find_session_to_change(call);
    if (!session)
        return CALL_FAILED;
    if (session->row.lab_start && !session->lab.hints_allowed)
        return call_fail(call, "forbidden", "the puzzle '%s' of %s allows no hints",
                         session->lab.puzzle, session->lab.assignment);
    const struct referee *referee = &session->row.referee;
    const struct search *search;
    struct labels labels;
    struct hint hint;
    if (!get_search(call, session, &search))
        return CALL_DEFERRED;
    if (!labels_parse(&labels, call_text(call, "labels"), referee->puzzle.pegs, call->error) ||
        !hint_find(&hint, &referee->puzzle, search, &referee->board, &labels, call->error))
        return CALL_FAILED;

    session->row.hints++;
    store_hints_and_undos(call, session);
    announce(call, session, (struct event){.name = "hint"});
    json_t *report = session_describe(session, call->peer);
    json_object_set_new(report, "hint", encode_hint(&hint, &labels));
    return call_reply(call, report);
}

const struct method move_methods[] = {
    {
        .name = "session.move",
        .handle = play,
        .parameters = {SESSION_PARAMETER, OPTIONAL("moves", BYTES), OPTIONAL("packed", BYTES),
                       EXPECT_PARAMETER},
    },
    {
        .name = "session.undo",
        .handle = undo,
        .parameters = {SESSION_PARAMETER, OPTIONAL("count", INTEGER), EXPECT_PARAMETER},
    },
    {
        .name = "session.hint",
        .handle = suggest,
        .parameters = {SESSION_PARAMETER, OPTIONAL("labels", TEXT), EXPECT_PARAMETER},
    },
    {.name = "session.reset", .handle = reset, .parameters = {SESSION_PARAMETER, EXPECT_PARAMETER}},
    {0},
};
